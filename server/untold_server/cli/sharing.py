"""What the terminal says about the tunnel."""

from untold_protocol.frames import Sharing

AGAIN = "It will be started again. Meanwhile the server runs on this computer."


def describe(status: Sharing) -> str:
    match status.state:
        case "off":
            return "No longer shared online."
        case "missing":
            return (
                f"{status.problem} Install it, then start the server again:"
                f"\n\n  {status.install}\n\nMeanwhile the server runs on this computer."
            )
        case "starting" if status.url and status.moved:
            return f"The address has changed to {status.url} so send the invitation again."
        case "starting" if status.url:
            return f"The tunnel's address is {status.url} and it is connecting."
        case "starting":
            return "Asking Cloudflare for a tunnel."
        case "up":
            news = " The address has changed." if status.moved else ""
            return f"Shared online at {status.url} which is now in every invitation.{news}"
        case "reconnecting":
            return f"{status.problem}\nIt keeps trying."
        case "failed":
            return f"{status.problem}\n{AGAIN}"
