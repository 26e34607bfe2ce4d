"""The small faults that mutation testing plants, and the names that they go by."""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import copy
from types import CodeType
from typing import NamedTuple

_SWAPS = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.FloorDiv,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_ONE_LINERS = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Return
_WORDS_AROUND = 3

Lineage = tuple[ast.AST, ...]
"""A node's ancestors from the module down, and last the node."""


class Mutant(NamedTuple):
    name: str
    """The file, the function and the change. It holds no line number, so it outlasts edits elsewhere."""
    path: str
    number: int
    """Its place among the mutants of that file."""


def _is_spared(node: ast.AST) -> bool:
    match node:
        case ast.Assert() | ast.If(test=ast.Name("TYPE_CHECKING")) | ast.AnnAssign(annotation=ast.Name("TypeAlias")):
            return True
    return False


def _walk(lineage: Lineage) -> Iterator[Lineage]:
    node = lineage[-1]
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations and not _is_spared(child):
            yield (*lineage, child)
            yield from _walk((*lineage, child))


def _but(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST, parent: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                yield from (_but(node, ops=[*ops[:place], new(), *ops[place + 1 :]]) for new in _SWAPS[type(op)])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_but(node, op=new()) for new in _SWAPS.get(type(op), ()))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Call(func=ast.Name(name)) if name in _OPPOSITES:
            yield _but(node, func=ast.Name(_OPPOSITES[name], ast.Load()))
    is_condition = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
    if is_condition and not isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp | ast.Constant):
        yield ast.UnaryOp(ast.Not(), node)
    if _can_be_dropped(node):
        yield ast.Pass()


def _can_be_dropped(node: ast.AST) -> bool:
    """Not what binds a name or returns a value: without it the code only crashes, which would flatter the tests."""
    match node:
        case ast.Expr(value):
            return not isinstance(value, ast.Constant)
        case ast.Assign(targets):
            return all(isinstance(target, ast.Attribute | ast.Subscript) for target in targets)
        case ast.Return(value):
            return value is None
    return isinstance(node, ast.AugAssign | ast.Raise | ast.Break | ast.Continue | ast.Delete)


def _changes(source: str) -> Iterator[tuple[Lineage, ast.AST]]:
    for lineage in _walk((ast.parse(source),)):
        for new in _replacements(lineage[-1], lineage[-2]):
            yield lineage, new


def _swap(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new


def _quote(before: str, after: str) -> str:
    """Both texts, cut down to the words around their first difference."""
    texts = before.split(), after.split()
    same = next((place for place, (old, new) in enumerate(zip(*texts, strict=False)) if old != new), 0)
    return " -> ".join(" ".join(words[max(0, same - _WORDS_AROUND) : same + _WORDS_AROUND + 1]) for words in texts)


def _describe(lineage: Lineage, new: ast.AST) -> str:
    *_, parent, node = lineage
    scope = ".".join(outer.name for outer in lineage if isinstance(outer, _DEFINITIONS)) or "module"
    if not isinstance(node, ast.Constant):
        return f"{scope}: {_quote(ast.unparse(node), ast.unparse(new))}"
    # A bare number would say too little.
    context = next(outer for outer in lineage if isinstance(outer, ast.expr | _ONE_LINERS))
    context = parent if context is node else context
    before = ast.unparse(context)
    _swap(parent, node, new)
    after = ast.unparse(context)
    _swap(parent, new, node)
    return f"{scope}: {_quote(before, after)}"


def mutants_of(path: str, source: str) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    for number, (lineage, new) in enumerate(_changes(source)):
        name = f"{path} {_describe(lineage, new)}"
        seen[name] += 1
        yield Mutant(name if seen[name] == 1 else f"{name} ({seen[name]})", path, number)


def mutated(source: str, number: int, filename: str) -> tuple[Lineage, CodeType]:
    """Where this mutant's change lies, and the module's code with the change made."""
    lineage, new = list(_changes(source))[number]
    _swap(lineage[-2], lineage[-1], ast.copy_location(new, lineage[-1]))
    return lineage, compile(ast.fix_missing_locations(lineage[0]), filename, "exec", dont_inherit=True)
