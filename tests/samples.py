"""Small files, written out by the tests that need them."""

from xml.sax.saxutils import escape


def scu_text(*lines, name="T"):
    """Each line is a text, or a text with its SCUs as {uid: weight} and optionally its peers."""
    written = []
    for line in lines:
        text, scus, peers = (line, None, 0) if isinstance(line, str) else (*line, 1)[:3]
        label = ""
        if scus is not None:
            listed = "".join(f'<scu uid="{u}" label="l" weight="{w}"/>' for u, w in scus.items())
            sums = ",".join(map(str, range(peers)))
            counts = f'scu-count="{len(scus)}" sum-count="{peers}" sums="{sums}"'
            label = f"<annotation {counts}>{listed}</annotation>"
        written.append(f"<line>{escape(text)}{label}</line>\n")
    document = f'<document name="d">\n{"".join(written)}</document>'
    return f'<collection name="{name}">\n{document}</collection>'


def _contributor(start):
    return (
        f'<contributor label="w"><part label="w" start="{start}" end="{start + 1}"/></contributor>'
    )


def pyr_text(scus, authors="abcd"):
    """`scus` maps each uid to the authors of its contributors."""
    lines = [line for a in authors for line in ("----", f"T.M.100.A.{a}", "----", f"{a * 3} said")]
    text = "\n".join(lines)
    written = "".join(
        f'<scu uid="{uid}" label="l">'
        + "".join(_contributor(text.index(author * 3)) for author in by)
        + "</scu>\n"
        for uid, by in scus.items()
    )
    body = "".join(f"<line>{line}</line>\n" for line in lines)
    return f"<pyramid>\n<text>\n{body}</text>\n{written}</pyramid>"


def pan_text(pyramid, counts):
    """`counts` maps each uid to its number of contributors in the peer."""
    scus = "".join(
        f'<peerscu uid="{uid}" label="l">{_contributor(0) * count}</peerscu>'
        for uid, count in counts.items()
    )
    annotation = f"<annotation><text><line>w</line></text>{scus}</annotation>"
    return f"<peerAnnotation>{pyramid}{annotation}</peerAnnotation>"


def save(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
