"""`untold-table backup`, `restore` and `verify`. Either store's backup is a SQLite database."""

from contextlib import suppress
from pathlib import Path

from untold_protocol.files import Progress
from untold_server.cli.data.files import replacing
from untold_server.cli.data.options import DEFAULTS
from untold_server.cli.data.terminal import Failed, cause_of, command, counted, progress_bar, say
from untold_server.cli.options import StoreOptions
from untold_server.live.archive.audit import BadEntry, Verified, verify_table
from untold_server.live.archive.copying import copy_table
from untold_server.live.node.upkeep import prepare_table
from untold_server.live.session.keys import new_key
from untold_server.log.folder import DATABASE
from untold_server.log.sqlite.database import copy_database, make_standalone
from untold_server.log.sqlite.store import open_file
from untold_server.log.store import FolderInUse, NoTable, Store, StoreError
from untold_server.rules.table.entry import CorruptLog, TooNew


@command
async def backup(file: Path, /, options: StoreOptions = DEFAULTS) -> None:
    """Copy every table, with its keys, into one file. Play can go on meanwhile.

    Parameters
    ----------
    file
        The file to write, such as backup.sqlite3.
    """
    with replacing(file, options.folder, is_backup=True) as draft:
        if options.redis:
            async with options.open() as source, open_file(draft) as target:
                await _copy_missing(source, target)
            make_standalone(draft)
        else:
            with progress_bar("the database") as bar:
                copy_database(
                    options.folder / DATABASE,
                    draft,
                    lambda done, total: bar.show(Progress("copying", done, total)),
                )
        async with open_file(draft, read_only=True) as copy:
            count = len(await copy.tables())
    say(f"Backed up {counted(count, 'table', 'tables')} to {file}. It holds every key: guard it.")


@command
async def restore(file: Path, /, options: StoreOptions = DEFAULTS) -> None:
    """Bring back the tables of a backup, under their old links. No table is overwritten.

    Parameters
    ----------
    file
        What `untold-table backup` wrote.
    """
    try:
        async with open_file(file, read_only=True) as source, options.open() as target:
            left_alone = sorted({*await source.tables()} & {*await target.tables()})
            count = await _copy_missing(source, target)
            for table in sorted({*await source.tables()} - {*left_alone}):
                with suppress(CorruptLog, TooNew, NoTable):
                    await prepare_table(target, table)
    except FolderInUse:
        raise Failed(f"Stop the server that is using {options.folder}, then restore.") from None
    for table in left_alone:
        say(f"{table}  is here already, and was left as it is")
    say(f"Restored {counted(count, 'table', 'tables')}.")


@command
async def verify(options: StoreOptions = DEFAULTS) -> None:
    """Replay every table, name the first bad entry of any, and check its snapshots."""
    sound, unsound, lost, wrong = 0, 0, 0, 0
    async with options.open(read_only=True) as store:
        for table in await store.tables():
            try:
                with progress_bar(table) as bar:
                    found = await verify_table(store, table, bar.report)
            except NoTable:
                continue  # It was deleted meanwhile.
            except (BadEntry, StoreError) as fault:
                unsound += 1
                say(f"{table}  {cause_of(fault)}")
            else:
                sound += 1
                lost += found.lost_pictures
                wrong += found.wrong_snapshots
                say(f"{table}  {_verdict(found)}")
    checked = f"Checked {counted(sound + unsound, 'table', 'tables')}"
    if unsound:
        raise Failed(f"{checked}: {unsound} cannot be played.")
    if wrong:
        raise Failed(
            f"{checked}: {_disagreeing(wrong)}. The manual's page on storage has the cure."
        )
    if lost:
        raise Failed(f"{checked}: {_missing(lost)}. Uploading the same file again mends one.")
    say(f"{checked}: all is well.")


def _verdict(found: Verified) -> str:
    faults = [_missing(found.lost_pictures)] if found.lost_pictures else []
    faults += [_disagreeing(found.wrong_snapshots)] if found.wrong_snapshots else []
    verdict = f"{' and '.join(faults)}, but its log is ok" if faults else "ok"
    verdict += f", {counted(found.entries, 'entry', 'entries')}"
    if found.unusable_snapshots:
        unusable = counted(found.unusable_snapshots, "snapshot is", "snapshots are")
        verdict += f"; {unusable} stale or damaged, and will be made again"
    return verdict


def _disagreeing(snapshots: int) -> str:
    return f"{counted(snapshots, 'snapshot disagrees', 'snapshots disagree')} with the log"


def _missing(pictures: int) -> str:
    return f"{counted(pictures, 'picture is', 'pictures are')} missing"


async def _copy_missing(source: Store, target: Store) -> int:
    await target.host_key(await source.host_key(new_key()))
    present, copied = set(await target.tables()), 0
    for table in await source.tables():
        if table not in present:
            # One that is deleted meanwhile has no place in the copy.
            with suppress(NoTable), progress_bar(table) as bar:
                await copy_table(source, target, table, bar.report)
                copied += 1
    return copied
