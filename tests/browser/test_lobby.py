"""Getting in: the host's home page, invitations, and the keys that a browser keeps."""

from playwright.async_api import expect

from tests.support.browser import MADE_UP_HOST, button, card, feed, say, seated


async def test_the_host_makes_a_table_finds_it_again_and_deletes_it(server, pages):
    host = await pages.open(f"{server.url}#host={server.host_key}")
    await host.get_by_label("Table name").fill("Friday <b>night</b> 🎲")
    assert host.url == server.url
    await button(host, "Create table").click()
    await expect(host.get_by_role("heading", name="Friday <b>night</b> 🎲")).to_be_visible()
    await expect(host.get_by_text("Set the stage")).to_be_visible()
    assert "key=" not in host.url

    await host.get_by_role("link", name="Your tables").click()
    await expect(host.get_by_role("listitem")).to_have_count(1)
    await button(host, "Delete Friday <b>night</b> 🎲").click()
    await button(host, "Delete for good").click()
    await expect(host.get_by_text("None yet.")).to_be_visible()


async def test_a_wrong_host_key_is_explained_and_a_pasted_link_is_taken(server, pages):
    host = await pages.open(f"{server.url}#host=wrong")
    await expect(host.get_by_role("alert")).to_contain_text("host key")
    await host.get_by_label("Host key").fill(f" {server.url}#host={server.host_key} ")
    await button(host, "Continue as host").click()
    await expect(button(host, "Create table")).to_be_visible()


async def test_an_invitation_makes_one_seat_and_the_browser_remembers_it(
    server, table, director, pages
):
    invitation = server.link(table, "player")
    ana = await pages.open(invitation, phone=True)
    await expect(ana.get_by_role("heading", name="The Den")).to_be_visible()
    await director.do("say", text="Looking at an invitation makes no seat.")
    assert len(director.view["seats"]) == 1

    await ana.get_by_label("Your name").fill("Ana")
    await button(ana, "Take a seat").click()
    await button(ana, "Play Wren").click()
    await expect(card(ana, "Wren")).to_contain_text("You")
    assert ana.url == f"{server.url}#table={table['table']}"

    await ana.reload()
    await expect(card(ana, "Wren")).to_contain_text("You")
    later = await ana.context.new_page()
    await later.goto(server.url)
    await later.get_by_role("button", name="Playing as Ana").click()
    await expect(card(later, "Wren")).to_contain_text("You")
    await later.goto(invitation)
    await button(later, "Return as Ana").click()
    await expect(card(later, "Wren")).to_contain_text("You")
    await director.do("say", text="Still one player.")
    assert [seat["role"] for seat in director.view["seats"].values()] == ["gm", "player"]


async def test_a_gm_who_tries_the_players_link_keeps_their_own_seat(server, table, gm):
    trial = await gm.context.new_page()
    await trial.goto(f"{server.link(table, 'player')}&name=Trial")
    await expect(trial.get_by_text("Who will you be?")).to_be_visible()
    await gm.reload()
    await expect(button(gm, "Invite")).to_be_visible()


async def test_a_link_without_a_good_key_says_what_to_do(server, table, pages):
    copied = await pages.open(f"{server.url}#table={table['table']}")
    await expect(copied.get_by_text("Ask the GM for an invitation")).to_be_visible()
    await copied.goto(server.link(table, "not-a-key"))
    await expect(copied.get_by_text("This door is closed")).to_be_visible()


async def test_the_table_works_over_plain_http_on_a_home_network(server, table, pages):
    address = server.url.replace("127.0.0.1", MADE_UP_HOST)
    gm = await pages.join(server.link(table).replace(server.url, address))
    assert not await gm.evaluate("isSecureContext")
    await button(gm, "Invite").click()
    await button(gm, "Copy link").click()
    await expect(gm.get_by_text("Link copied.")).to_be_visible()
    await expect(gm.get_by_text("only on this computer")).to_be_hidden()

    invitation = await gm.get_by_label("Player invitation").input_value()
    assert invitation.startswith(address)
    ana = await pages.join(invitation, "Ana")
    await say(ana, "/r 1d1+1")
    await expect(feed(ana)).to_contain_text("Ana rolls 1d1+1: 2")


async def test_the_page_works_with_storage_blocked(server, table, pages):
    page = await pages.blank()
    await page.add_init_script(
        """for (const shelf of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, shelf, { get() { throw new Error("Blocked"); } });"""
    )
    await page.goto(server.link(table))
    await seated(page)
    await say(page, "Hello")


async def test_an_old_browser_says_so_and_keeps_the_link_whole(server, table, pages):
    page = await pages.blank()
    await page.add_init_script("delete HTMLElement.prototype.showPopover")
    await page.goto(link := server.link(table, "player"))
    await expect(page.get_by_role("alert")).to_contain_text("too old")
    assert page.url == link
