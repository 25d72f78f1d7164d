from random import Random

from playwright.async_api import expect

from tests.support.browser import assert_accessible, button, choose, feed, seated


async def choose_file(page, path):
    async with page.expect_file_chooser() as chooser:
        await button(page, "Import a table").click()
    await (await chooser.value).set_files(path)


async def test_a_gm_exports_and_the_host_imports(server, table, director, gm, pages, tmp_path):
    await director.do("say", text="The idol is a fake.")
    # Large enough that the upload has to wait for the server's reports.
    picture = Random(0).randbytes(2_500_000)
    await server.manager.store.put_blob(table["table"], "picture", picture)

    await choose(gm, "Table menu", "Table settings")
    async with gm.expect_download() as started:
        await button(gm, "Export this table").click()
    download = await started.value
    await download.save_as(file := tmp_path / download.suggested_filename)
    assert file.name == "the-den.untold"

    home = await pages.open(f"{server.url}#host={server.host_key}")
    (cut := tmp_path / "cut.untold").write_bytes(file.read_bytes()[:9000])
    await choose_file(home, cut)
    await expect(home.get_by_role("alert").filter(has_text="The file is truncated")).to_be_visible()
    await assert_accessible(home)

    await choose_file(home, file)
    await seated(home)
    await expect(home.get_by_role("heading", name="The Den (imported)")).to_be_visible()
    await expect(feed(home)).to_contain_text("The idol is a fake.")
    (copy,) = set(await server.manager.store.tables()) - {table["table"]}
    assert await server.manager.store.get_blob(copy, "picture") == picture
