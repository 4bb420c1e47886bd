"""Recording a passage, and what its teller and the host can do about it afterwards."""

from django.core.files.uploadedfile import SimpleUploadedFile

from games.attachments.models import RECORDING, Attachment
from tests.seams import markup, stored
from tests.seams.faults import require
from tests.seams.steps import someone, step
from tests.seams.steps.playing import card
from tests.seams.texts import ANYONE
from tests.support.guests import filled, refusal
from tests.support.recordings import tone

# Those whose passage is all that they need.
SPOKEN = ("narrate", "speak", "open_scene", "epilogue")


def _recordings(world):
    return Attachment.objects.filter(session=world.session, kind=RECORDING).order_by("pk")


@step(6, lambda world: not world.session.paused and world.session.ending != "abandoned")
def record(world):
    reader = someone(world)
    forms = [f for f in card(reader).select("form[data-move]") if f["data-move"] in SPOKEN]
    if not forms:
        return
    form = world.rng.choice(forms)
    takes_one = bool(form.select("[type=file][name=recording]"))
    require(takes_one == world.session.recordings, "a card is wrong about recordings", reader)
    typed = {"text": world.texts.marker()} if world.rng.random() < 0.3 else {}
    values = filled(form, world.rng, "") | {"text": ""} | typed
    values |= {box["name"]: "on" for box in form.select("[type=checkbox][required]")}
    world.tell(f"{reader} records {form['data-move']} {typed}")
    before = _recordings(world).count()
    for _twice in range(2):
        file = SimpleUploadedFile("voice.webm", tone())
        response = reader.browser.client.post(form["action"], values | {"recording": file})
        require((response.status_code == 302) == takes_one, "a recording's fate", refusal(response))
    require(_recordings(world).count() == before + takes_one, "a recording is lost or doubled")
    if takes_one:
        world.met["recording"] += 1
        world.voices[_recordings(world).last().token] = world.sitting(reader.number)
        world.wrote(reader, form["data-move"], typed, {ANYONE})


def _dialog(world, action):
    """A reader, a recording that stands, and the forms of its dialog that have this action."""
    reader, recording = someone(world), world.rng.choice(_recordings(world))
    if world.rng.random() < 0.7:
        reader = world.readers.get(recording.seat, reader)
    return (
        reader,
        recording,
        markup.forms(world.read(reader, f"entry/{recording.sequence}/"), action),
    )


@step(3, _recordings)
def say_yes_or_no_to_the_link(world):
    reader, _recording, forms = _dialog(world, "voice/")
    for form in forms:
        world.post(reader, form["action"], values := filled(form))
        change = world.said_yes.add if values.get("public") else world.said_yes.discard
        change((world.session.id, world.sitting(reader.number)))


@step(1, _recordings)
def remove_a_recording(world):
    reader, recording, forms = _dialog(world, "silence/")
    for form in forms:
        world.post(reader, form["action"], filled(form))
        require(not _recordings(world).filter(pk=recording.pk), "a removed recording stays")


@step(1, _recordings)
def strike_a_recording(world):
    reader, recording, [form] = _dialog(world, "strike/")
    entry = recording.sequence
    if any(
        text.entry <= entry and (text.entry == entry or text.taken_back)
        for text in world.texts.here
    ):
        return  # typed words would go too, which is the step `strike`'s business
    ids = {
        i for number, i in stored.words(world.session) if number == entry and i.endswith(".text")
    }
    world.licence.ids |= ids | stored.ids_taken_back_before(world.session, entry, ids)
    world.post(reader, form["action"], {"key": filled(form)["key"]})
    require(not _recordings(world).filter(pk=recording.pk), "a struck recording stays")


@step(1, lambda world: world.session.host in world.readers)
def switch_recordings(world):
    on = not world.session.recordings or world.rng.random() < 0.5
    target = f"recordings:{'on' if on else 'off'}"
    world.post(world.host, "host/", {"tool": "allow_attachments", "target": target})
    world.settings["recordings"] = on
