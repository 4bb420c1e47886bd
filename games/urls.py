from typing import Any

from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter

from games.views import (
    alerts,
    arriving,
    attachments,
    audio,
    boards,
    book,
    characters,
    devices,
    exports,
    going_on,
    health,
    home,
    host_tools,
    imports,
    installing,
    pack_editor,
    packs,
    pictures,
    returning,
    samples,
    sequels,
    solo,
    story,
    table,
    wording,
)
from games.views.gatherings import urls as gatherings
from games.views.gatherings.visiting import anthology_choice
from games.web.consumers import NoSuchSocket, TableConsumer


class Small(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(Small, "small")

# What a seat and a spectator can both open.
_reading = [
    path("", table.page, name="table"),
    path("updates/", table.updates, name="updates"),
    path("older/", table.older, name="older"),
    path("story/", book.read, name="story"),
    path("board/", boards.of_table, name="board"),
    path("replay/", story.replay, name="replay"),
    path("shape/", story.shape, name="shape"),
    path("search/", story.find, name="search"),
    path("export.md", exports.export_markdown, name="export-markdown"),
    path("export.html", book.export_html, name="export-html"),
    path("export.epub", book.export_epub, name="export-epub"),
    path("export.mp3", audio.export_audio, name="export-audio"),
    path("cover.png", book.cover, name="cover"),
    path("attachment/<slug:token>.<slug:extension>", attachments.fetch, name="attachment"),
    path("cover.jpg", book.own_cover, name="own-cover"),
    path("cover.svg", book.backdrop, name="backdrop"),
]
_seated = [
    path("move/", table.move, name="move"),
    path("export.json", exports.export_json, name="export-json"),
    path("export.wayside", exports.export_game_file, name="export-game-file"),
    path("say/", table.say, name="say"),
    path("take-back/", table.take_back, name="take-back"),
    path("pause/", table.pause, name="pause"),
    path("boundary/", table.add_boundary, name="boundary"),
    path("entry/<small:sequence>/", table.amend, name="amend"),
    path("entry/<small:sequence>/correct/", table.correct, name="correct"),
    path("entry/<small:sequence>/strike/", table.strike, name="strike"),
    path("entry/<small:sequence>/silence/", table.remove_recording, name="remove-recording"),
    path("picture/", pictures.scene, name="picture"),
    path("picture/remove/", pictures.remove, name="remove-picture"),
    path("portrait/", pictures.portrait, name="portrait"),
    path("cover/", pictures.cover, name="give-cover"),
    path("voice/", table.consent, name="voice"),
    path("name/", table.name_the_book, name="name"),
    path("again/", sequels.again, name="again"),
    path("anthology/", anthology_choice, name="anthology"),
    path("go-on/", going_on.go_on, name="go-on"),
    path("nudge/", table.nudge, name="nudge"),
    path("alerts/", alerts.page, name="alerts"),
    path("chapter/<small:sequence>/", book.title, name="title-chapter"),
    path("entry/<small:sequence>/another/", table.deal_again, name="deal-again"),
    path("character/", characters.bring, name="bring-character"),
    path("held/<small:held>/", table.answer_strike, name="answer-strike"),
    path("on-board/", table.choose_board, name="choose-board"),
    path("let-in/", returning.answer, name="let-in"),
    path("host/", host_tools.tools, name="host"),
    path("invite/<small:invite>.svg", host_tools.invite_code, name="invite-code"),
    path("wording/", wording.page, name="wording"),
    path("delete/", host_tools.delete, name="delete"),
]

urlpatterns = [
    # Routes are tried in order, and most requests are moves.
    path("s/<slug:session>/<small:number>/", include((_seated + _reading, "seat"))),
    path("", home.home, name="home"),
    path("search/", home.find, name="search-all"),
    path("import/", imports.import_session, name="import"),
    path("rules/<slug:slug>/", home.rules, name="rules"),
    path("samples/<slug:slug>/", samples.read, name="sample"),
    path("samples/<slug:slug>/replay/", samples.replay, name="sample-replay"),
    path("samples/<slug:slug>/cover.png", samples.cover, name="sample-cover"),
    *gatherings.urlpatterns,
    path("new/<slug:slug>/", arriving.create, name="create"),
    path("new/<slug:slug>/one-device/", arriving.one_device, name="one-device"),
    path("new/<slug:slug>/solo/", solo.start, name="solo"),
    path("packs/", packs.every, name="packs"),
    path("packs/<slug:key>/", packs.one, name="pack"),
    path("packs/<slug:key>/cards.csv", packs.file, name="pack-file"),
    path("packs/<slug:key>/cards.xlsx", packs.workbook, name="pack-workbook"),
    path("packs/<slug:key>/delete/", packs.delete, name="delete-pack"),
    path("packs/<slug:key>/sample/", pack_editor.sample, name="pack-sample"),
    path("packs/<slug:key>/copy/", pack_editor.copy, name="copy-pack"),
    path("packs/<slug:key>/edit/", pack_editor.overview, name="edit-pack"),
    path("packs/<slug:key>/edit/wording/", pack_editor.wording, name="edit-wording"),
    path("packs/<slug:key>/edit/cards/", pack_editor.cards, name="edit-cards"),
    path("packs/<slug:key>/edit/card/", pack_editor.card, name="edit-card"),
    path("join/<str:token>/", arriving.join, name="join"),
    path("join/<str:token>/back/", returning.knock, name="knock"),
    path("board/<slug:token>/", boards.of_gathering, name="board"),
    path("characters/", characters.page, name="characters"),
    path("characters/<small:character>/forget/", characters.forget, name="forget-character"),
    path("me/", devices.page, name="devices"),
    path("me/<slug:token>/", devices.move_in, name="move-in"),
    path("push/", alerts.subscription, name="subscription"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("worker.js", installing.service_worker, name="service-worker"),
    path("app/", installing.start, name="app"),
    path("cookie/", devices.cookie_check, name="cookie-check"),
    path("healthz", health.healthz, name="healthz"),
    path("s/<slug:session>/", arriving.my_seat, name="my-seat"),
    path("watch/<slug:share>/", include((_reading, "watch"))),
]

socket_urlpatterns: list[Any] = [
    path("ws/s/<slug:session>/<small:number>/", TableConsumer.as_asgi()),
    path("ws/watch/<slug:share>/", TableConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
