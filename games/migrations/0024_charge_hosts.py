from django.db import migrations

# Nothing says who stored what before there were quotas, so each log counts against its host.
CHARGE_HOSTS = """
INSERT INTO games_charge (player_id, session_id, size)
SELECT seat.player_id, s.id, sum(200 + length(e.data) + length(e.folded) + length(e.state))
FROM games_gamesession s
JOIN games_seat seat ON seat.session_id = s.id AND seat.number = s.host
JOIN games_logentry e ON e.session_id = s.id
WHERE seat.player_id IS NOT NULL
GROUP BY seat.player_id, s.id
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0023_quotas_and_reports")]
    operations = [migrations.RunSQL(CHARGE_HOSTS, migrations.RunSQL.noop)]
