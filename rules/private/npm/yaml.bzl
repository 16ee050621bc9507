"""Parses the part of YAML that pnpm writes, also after a formatter has spread it over more lines.

A module extension runs before Bazel can build a program, so it cannot use a YAML library.
Every scalar is a string. The items of a list, and the text of a block, are left out.
"""

def parse_yaml(text, bad_line):
    """Returns the last document in some YAML.

    Args:
      text: The text.
      bad_line: Called with the number of a line that cannot be parsed. It must fail.

    Returns:
      Nested dicts.
    """
    stack = [(-1, {})]  # the open mappings, each with the indent of its key
    skip_beyond = None
    flow = []  # the pieces of a {mapping} or [list] that is still open
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip()
        if not content or content[0] == "#":
            continue
        indent = len(line) - len(line.lstrip())
        if skip_beyond != None and indent > skip_beyond:
            continue
        skip_beyond = None
        if line == "---":
            stack = [(-1, {})]
            continue

        if not flow and content[0] not in "{[":
            if content.startswith("- "):
                continue
            if content.startswith("? "):  # A very long key, whose value starts on the next line.
                content = content[2:] + ":"
            elif content.startswith(": "):
                content, indent = content[2:], indent + 2
                if content == "{}":
                    continue
            key, content = _split_key(content)
            if key == None:
                bad_line(number)
            for _ in range(len(stack)):
                if stack[-1][0] < indent:
                    break
                stack.pop()
            parent = stack[-1][1]
            if content and content[0] not in "{[":
                parent[key] = _scalar(content)
                skip_beyond = indent
                continue
            parent[key] = {}
            stack.append((indent, parent[key]))
            if not content:
                continue

        flow.append(content)
        if content[-1] in "}]":
            if flow[0][0] == "{":
                stack[-1][1].update(_flow_mapping(" ".join(flow)))
            flow = []
    if flow:
        bad_line(text.count("\n") + 1)
    return stack[0][1]

def _split_key(content):
    start = content.find(content[0], 1) if content[0] in "'\"" else 0
    colon = (content + " ").find(": ", max(start, 0))
    if colon <= 0:
        return None, None
    return _scalar(content[:colon]), content[colon + 1:].strip()

def _flow_mapping(text):
    pairs = [_split_key(item.strip()) for item in text[1:-1].split(", ") if item.strip()]
    return {key: _scalar(value) for key, value in pairs if key and value}

def _scalar(text):
    if text[0] in "'\"":
        return text[1:text.rfind(text[0])].replace("''", "'")
    return text.partition(" #")[0].strip()
