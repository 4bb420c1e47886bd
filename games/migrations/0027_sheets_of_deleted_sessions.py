from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0026_earlier_sittings"),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="saga",
            field=models.CharField(
                blank=True, db_default="", db_index=True, default="", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="sheet",
            name="words",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
