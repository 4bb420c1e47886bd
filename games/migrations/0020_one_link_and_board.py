from django.db import migrations, models

import games.models
from games.storage.upgrading import add_one_links


class Migration(migrations.Migration):
    dependencies = [("games", "0019_held_strikes")]

    operations = [
        migrations.AddField(
            model_name="gathering",
            name="board",
            field=models.CharField(default=games.models.new_token, max_length=32, unique=True),
        ),
        migrations.RunPython(lambda apps, editor: add_one_links(apps), migrations.RunPython.noop),
    ]
