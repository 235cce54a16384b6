"""The package's types in every part of a FastAPI route, and in its OpenAPI document."""

from typing import Annotated

import pytest
from fastapi import Body, FastAPI, Query
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from cardrules import Card, IllegalMove, Move, RacingDemon, SimulationResult, simulate
from cardrules.events import Event
from cardrules.setups import RacingDemonSetup
from cardrules.views import RacingDemonOptions, RacingDemonView, View
from hosting import DEFINITIONS
from playing import varied_games

app = FastAPI()
client = TestClient(app)


class News(BaseModel):
    view: View
    events: list[Event]


@app.get("/cards/{card}")
def sort_cards(
    card: Card, more: Annotated[list[Card], Query()], last: Card | None = None
) -> list[Card]:
    return [*sorted([card, *more]), *filter(None, [last])]


@app.get("/moves/{move}")
def judge(move: Move) -> IllegalMove | None:
    return RacingDemon(seed=1).why_illegal(0, move)


@app.post("/moves")
def echo_move(move: Annotated[Move, Body()]) -> Move:
    return move


@app.post("/games")
def start(options: RacingDemonOptions) -> RacingDemonView:
    return RacingDemon(2, seed=1, **options).view(0)


@app.post("/positions")
def set_up(position: RacingDemonSetup) -> View:
    return RacingDemon.from_position(position, seed=1).view(0)


@app.post("/after")
def follow(news: News) -> View:
    return news.view.after(news.events)


@app.post("/last")
def last_event(events: list[Event]) -> Event:
    return events[-1]


@app.post("/text")
def draw(view: View) -> str:
    return view.to_text()


@app.get("/figures")
def figures(games: int) -> SimulationResult:
    return simulate(RacingDemon, games, seed=1)


def test_cards_and_moves_in_a_path_a_query_and_a_body():
    assert client.get("/cards/Kh?more=2c&more=10d&last=As").json() == ["2c", "Td", "Kh", "As"]
    assert client.get("/moves/ready").json() is None
    refusal = RacingDemon(seed=1).why_illegal(0, "centre Ah")
    assert client.get("/moves/centre Ah").json() == refusal.to_dict()
    assert client.post("/moves", json="Column 8S 2").json() == "column 8s 2"


def test_options_and_positions_as_bodies():
    expected = RacingDemon(2, seed=1, penalty=2).view(0).to_dict()
    assert client.post("/games", json={"penalty": 2}).json() == expected
    view = client.post("/positions", json={"seats": [{"demon": ["Ah"]}]}).json()
    assert view["seats"][0]["demon_top"] == {"card": "Ah", "owner": 0}


@pytest.mark.parametrize("number", [0, 3])
def test_views_and_events_as_bodies_and_responses(number):
    game = varied_games()[number]
    told = [event.to_dict() for event in game.events(1) if event.move_number]
    news = {"view": game.at(0).view(1).to_dict(), "events": told}
    assert client.post("/after", json=news).json() == game.view(1).to_dict()
    assert client.post("/last", json=told[-3:]).json() == told[-1]
    assert client.post("/text", json=game.view(1).to_dict()).json() == game.view(1).to_text()


@pytest.mark.parametrize("games", [1, 5])
def test_a_result_as_a_response(games):
    assert client.get(f"/figures?games={games}").json()["games"] == games


def test_a_bad_value_gets_422_with_its_place_and_cause():
    for answer, place, cause in [
        (client.get("/cards/1x?more=Ah"), ["path", "card"], "'1x' is not a card"),
        (client.get("/cards/Ah?more=Ah&more=zz"), ["query", "more", 1], "'zz' is not a card"),
        (client.post("/moves", json="trun"), ["body"], "did you mean 'turn'"),
        (client.post("/games", json={"columns": 9}), ["body", "columns"], "or equal to 8"),
        (client.post("/games", json={"handicaps": [99]}), ["body"], "from -25 to 25"),
    ]:
        [fault] = answer.json()["detail"]
        assert (answer.status_code, fault["loc"]) == (422, place)
        assert cause in fault["msg"]


def test_the_openapi_document_names_each_type_and_fits_the_data():
    document = client.get("/openapi.json").json()
    names = {name.partition("-")[0] for name in document["components"]["schemas"]}
    assert {
        "RacingDemonView",
        "CardLotteryView",
        "Played",
        "Place",
        "Phase",
        "IllegalMove",
    } <= names
    [card, *_] = document["paths"]["/cards/{card}"]["get"]["parameters"]
    assert card["schema"].items() >= DEFINITIONS["Card"].items()

    route, view = document["paths"]["/after"]["post"], RacingDemon(seed=1).view(0).to_dict()
    for part, data, wrong in [
        (route["requestBody"], {"view": view, "events": []}, {"view": view, "events": [{}]}),
        (route["responses"]["200"], view, {**view, "phase": "nap"}),
    ]:
        schema = {**part["content"]["application/json"]["schema"], **document}
        Draft202012Validator(schema).validate(data)
        assert not Draft202012Validator(schema).is_valid(wrong)
