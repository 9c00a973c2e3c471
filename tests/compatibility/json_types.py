"""The keys of JSON documents and the types of their values, as a flat table."""
NAMES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer",
         float: "number", type(None): "null"}


def types_in(values, path="$"):
    """Maps each path, such as $.rows[].kernel, to its types. 'absent' marks an optional key."""
    if not values:
        return {}
    table = {path: {NAMES[type(value)] for value in values}}
    items = [item for value in values if isinstance(value, list) for item in value]
    table.update(types_in(items, f"{path}[]"))
    objects = [value for value in values if isinstance(value, dict)]
    for key in {key for one in objects for key in one}:
        table.update(types_in([one[key] for one in objects if key in one], f"{path}.{key}"))
        if not all(key in one for one in objects):
            table[f"{path}.{key}"].add("absent")
    return table


def broken_promises(promised, documents):
    """The promised paths at which the documents have no value, or one of another type."""
    table = types_in(documents)
    broken = []
    for path, names in promised.items():
        allowed = set(names.split())
        seen = table.get(path, {"absent"})
        if "number" in allowed:
            seen = {"number" if name == "integer" else name for name in seen}
        if not allowed - {"null", "absent"} <= seen <= allowed or path not in table:
            broken.append(f"{path} was {names}, and is {' '.join(sorted(seen))}")
    return broken
