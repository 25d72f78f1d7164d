"""The bar chart of docs/performance.md."""

from pathlib import Path
from statistics import median

ROW_PX, LABEL_PX, BAR_PX = 28, 150, 430


def draw(file: Path, runs: dict[str, list[float]], ours: int) -> None:
    """A bar for each median and a line for its spread. The first `ours` bars are in colour."""
    scale = BAR_PX / max(map(max, runs.values()))
    width, height = LABEL_PX + BAR_PX + 80, ROW_PX * (len(runs) + 2)
    shapes = [
        f'<rect width="{width}" height="{height}" rx="8" fill="#faf7f0"/>',
        '<text x="16" y="26" font-weight="bold">Most commands a second, on one core</text>',
    ]
    for row, (name, figures) in enumerate(runs.items()):
        top, ink = ROW_PX * (row + 1.5), "#b4541e" if row < ours else "#9a958a"
        least, most = (LABEL_PX + scale * each(figures) for each in (min, max))
        bar = f'x="{LABEL_PX}" y="{top}" width="{scale * median(figures):.0f}" height="20"'
        shapes += [
            f'<text x="{LABEL_PX - 10}" y="{top + 15}" text-anchor="end">{name}</text>',
            f'<rect {bar} fill="{ink}"/>',
            f'<path d="M{least:.0f} {top + 10}H{most:.0f}" stroke="#222"/>',
            f'<text x="{most + 8:.0f}" y="{top + 15}">{median(figures):,.0f}</text>',
        ]
    frame = f'width="{width}" height="{height}" font-family="sans-serif" font-size="13"'
    file.write_text(
        "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *shapes, "</svg>\n"])
    )
