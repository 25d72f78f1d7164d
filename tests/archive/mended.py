"""Where an old table is shown otherwise than its release showed it, because that was wrong."""

from fnmatch import fnmatchcase

MENDED = {
    "*/gm/view/undo/label": "A step that only moved tokens was called 'the last change'.",
    "untold/3/gm/view/undo/revealed": "An undo left the later map shown, and so hid nobody again.",
    "untold/3/*/view/characters/*/at/*": "A large token hung off the map.",
    "untold/3/*/view/options/play_card/targets": "That token is now in range.",
    "untold/*/view/ways_out/*": "A Downgrade that cost the only attack was offered first.",
    "epoch/[02]/*/view/options/act/targets": "With no foe, a Social action wanted a target.",
    "epoch/[02]/*/view/options/act/refusal": "So it was refused.",
    "epoch/0/gm/view/clues/notes/*": "Another scene's clues were offered first.",
    "untold/*/view/options/move/cost": "A second Move did not name the action that it spends.",
}
"""GAME/LOG/ROLE/PATH as the test prints it, where `*` matches anything, and what was wrong."""


def is_mended(path):
    return any(fnmatchcase(path, pattern) for pattern in MENDED)
