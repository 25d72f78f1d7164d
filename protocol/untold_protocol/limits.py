"""Every limit of the server. The lengths of texts and lists are on their types, in `base`."""

from dataclasses import dataclass

KIB = 1024
MIB = 1024 * KIB

# What the rules allow at one table
SEATS = 100
CHARACTERS = 300
CHARACTERS_PER_PLAYER = 20
SUMMONS = 6
"""For each summoner, at once."""
CHAIN_LINKS = 50
"""How many triggers one deed's triggers may set off in their turn."""
PLAN_STEPS = 8
PLANNED_STEPS = 36
"""In all the party's plans, and again for everyone else."""
PLANNED_EFFECTS = 300
"""Counted for each target. Past this many, later steps are priced without the effects of others."""
LISTED_CAST = 24
"""With more on stage, a lean view of a GM leaves out the options outside a fight."""
NOTES = 1000
JOURNAL_PAGES = 100
"""That one seat has begun."""
SCENE_CAST = 50
SIMULATED_RUNS = 10_000
SIMULATED_ROUNDS = 30
"""A simulated fight that lasts longer is left undecided."""
PACK_ENTRIES = 2000
PACK_BYTES = 512 * KIB
"""As compact JSON. A pack is checked in the table's loop, where others wait on it."""

# Maps
MAPS = 50
MAP_SQUARES = 200
"""On each side."""
TOKEN_SQUARES = 6
STROKE_POINTS = 2000
SKETCH_POINTS = 10_000
"""On one map."""
PICTURE_SIDE_PX = 65_535
"""As it is uploaded."""
WALLS = 2000
"""On one map, with its doors and windows."""
WALL_SQUARES = 8000
"""Their length in all."""
CHAIN_POINTS = 200
LIGHTS = 100
TORCHES = 20
"""Lights that characters carry."""
LIGHT_FT = 120
EYES = 12
"""The party sees from this many squares at once: those of its first members."""
KEPT_SIDE_PX = 8192
KEPT_PIXELS = 4096 * 4096
"""A larger picture is scaled down to this, which is the most that a phone will draw."""


@dataclass(frozen=True)
class Limits:
    """What a node allows. Tests and benchmarks bring their own figures."""

    # One frame
    frame_bytes: int = 64 * KIB
    hang_up_bytes: int = 2 * MIB
    """A frame this large is not even read to be refused: the socket closes with 1009."""
    nesting: int = 32

    # One seat or connection
    commands_per_s: float = 30
    """For each seat on each node. Twice as many may come in a burst."""
    queries_per_s: float = 20
    pings_per_s: float = 4
    frames_per_s: float = 500
    """Past this, or twice the command rate, a connection is read more slowly."""
    failed_joins: int = 10
    join_timeout_s: float = 30
    slow_link_s: float = 60
    """For a request to come, and again for its answer to be read."""
    silence_s: float = 45
    """A client that answers no ping is cut off within this time."""
    backlog_bytes: int = 1 * MIB
    """A client that reads nothing while this much more comes for it is cut off."""

    # One table
    spectators: int = 5000
    """On each node."""
    feed_page: int = 100
    idle_table_s: float = 120
    """A table with nobody at it leaves memory after this long."""

    # One table's history
    replay_checkpoints: int = 64
    replay_viewers: int = 8
    """Whose steps stay indexed, at 12 bytes a step."""
    replay_entries_per_s: float = 20_000
    """Read for each seat, and for all spectators together. A faster asker waits."""
    chapters_page: int = 1000
    recap_page_bytes: int = 128 * KIB
    recap_characters: int = 200

    # One node
    tables: int = 100_000
    connections: int = 20_000
    unjoined_connections: int = 2000
    heartbeat_s: float = 15
    drain_s: float = 5

    # Simulations
    simulations: int = 1
    """At once, on each node. The rest wait."""
    simulation_s: float = 120
    """It is then answered with the fights that it has finished."""

    # Pictures
    picture_bytes: int = 50 * MIB
    picture_pixels: int = 100_000_000
    picture_timeout_s: float = 80
    table_picture_bytes: int = 768 * MIB
    """All that one table has stored."""
    tile_cache_bytes: int = 64 * MIB

    # Exports
    export_bytes: int = 1024 * MIB
    export_unpacked_bytes: int = 4096 * MIB
    export_line_bytes: int = 48 * MIB
    """One entry or picture."""
    transfers: int = 4
    """Exports and imports at once."""
    transfer_stall_s: float = 60
    transfer_least_bytes_per_s: int = 8 * KIB
    transfer_grace_s: float = 15
    """How far a transfer may fall behind the least speed, before any quicker stretch."""

    # Knocks at one table
    knock_s: float = 300
    knocks_per_seat: int = 3
    knocks: int = 20
    recent_knocks: int = 200
    """Waiting or ended, in twice `knock_s`."""

    # The tunnel
    tunnel_patience_s: float = 90
    """For its address to come, or for a lost connection to come back."""
    tunnel_retry_s: float = 1
    """Doubled after each failure."""

    # Adventures. The whole file may be as large as a table's pictures.
    adventure_text_bytes: int = 8 * MIB
    adventure_picture_bytes: int = 4 * MIB
    """One tile, portrait or backdrop."""
