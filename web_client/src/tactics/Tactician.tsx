import "./tactics.css";
import { Hourglass, SlidersHorizontal, Swords } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../games/game";
import type { ProposedTurns } from "../protocol/tactics.gen";
import { Button, IconButton, openDialog } from "../ui";
import { GroupTurn } from "./GroupTurn";
import { inWords, nameOf, play, stillToPlay, underWay, useProposal } from "./proposals";

/** The GM's shortcut for their creatures' turns and answers. */
export function Tactician({ game }: { game: Game }) {
  const left = stillToPlay(game);
  const spent = !!underWay.value && left.length === 0;
  useLayoutEffect(() => {
    if (spent) underWay.value = null;
  }, [spent]);
  return left.length > 0 ? <GoingOn left={left} /> : <Offer game={game} />;
}

function Offer({ game }: { game: Game }) {
  const { proposal, current } = useProposal(game.waitsOnMe() ? {} : null);
  if (!proposal || !(proposal.command || proposal.idle.length > 0)) return null;
  const { turns, answers, idle } = proposal;
  const review = () => openDialog((close) => <GroupTurn first={proposal} onClose={close} />);
  const brief = turns.length === 1 || answers;
  // One creature's answer is already a single click.
  if (answers && turns.length === 1) return null;
  return (
    <fieldset class="tactician" aria-label="Tactician">
      {brief ? (
        <>
          <Button
            variant={answers ? "primary" : "plain"}
            icon={Swords}
            aria-keyshortcuts="R"
            disabled={!current}
            onClick={() => play(proposal)}
          >
            {answers ? `Answer for all ${turns.length}` : "Play it"}
          </Button>
          <p class="small" title={summary(proposal)}>
            {summary(proposal)}
          </p>
          <IconButton icon={SlidersHorizontal} label="Change the proposal" onClick={review} />
        </>
      ) : (
        <Button
          variant={game.whoIsUp() ? "plain" : "primary"}
          icon={Swords}
          aria-keyshortcuts="R"
          disabled={!current}
          onClick={review}
        >
          Run the foes ({turns.length || idle.length})
        </Button>
      )}
    </fieldset>
  );
}

function summary({ turns }: ProposedTurns): string {
  const words = turns.map(inWords);
  if (turns.length > 1 && new Set(words).size === 1) return `Each: ${words[0]}`;
  return turns.map(({ character }, n) => `${nameOf(character)}: ${words[n]}`).join(". ");
}

/** It plays on as each answer comes, by the orders that the GM has already given. */
function GoingOn({ left }: { left: string[] }) {
  const orders = underWay.value?.orders;
  const { proposal, current } = useProposal({ characters: left as [string], orders });
  const next = current && proposal?.command && !proposal.answers ? proposal : null;
  useLayoutEffect(() => void (next && play(next)), [next]);
  return (
    <fieldset class="tactician" aria-label="Tactician">
      <Hourglass aria-hidden />
      <p class="small" role="status">
        {left.length > 1 ? `${left.length} foes go` : `${nameOf(left[0] ?? "")} goes`} on after the
        answer.
      </p>
      <Button size="small" onClick={() => (underWay.value = null)}>
        Stop
      </Button>
    </fieldset>
  );
}
