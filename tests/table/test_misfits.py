"""A value that does not fit is refused in words, which name its field."""

import pytest


@pytest.mark.parametrize(
    ("command", "field", "message"),
    [
        ({"type": "advance_time", "hours": -3}, "hours", "Hours must be more than 0."),
        ({"type": "advance_time", "hours": 99999}, "hours", "Hours must be at most 8,784."),
        ({"type": "advance_time", "hours": "x"}, "hours", "Hours must be a number."),
        ({"type": "advance_time"}, "hours", "Hours is missing."),
        (
            {"type": "roll", "expression": "d6", "dice": [2.5]},
            "dice[0]",
            "Dice must be a whole number.",
        ),
        ({"type": "add_seat", "name": ""}, "name", "Name cannot be empty."),
        ({"type": "add_seat", "name": "x" * 81}, "name", "Name must have at most 80 characters."),
        ({"type": "add_seat", "name": "Cy", "role": "king"}, "role", 'Role cannot be "king".'),
        ({"type": "say", "text": "Hi", "to": 3}, "to", "To must be text."),
        ({"type": "dance"}, "type", 'Type cannot be "dance".'),
        (
            {"type": "change_settings", "settings": {"spectator_delay_s": 99999}},
            "settings.spectator_delay_s",
            "Spectator delay, in seconds must be at most 1,800.",
        ),
    ],
)
def test_the_refusal_names_the_field_and_what_it_must_be(t, command, field, message):
    refused = t.gm.refusal(command["type"], **command)
    assert (refused.code, refused.field, refused.message) == ("bad_message", field, message)
