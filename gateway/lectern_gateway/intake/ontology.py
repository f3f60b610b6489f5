"""Themes from OWL or SKOS: the top classes are the themes, and everything under one is its seeds."""

import logging
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from lectern_core.errors import InputError

_OWL = "{http://www.w3.org/2002/07/owl#}"
_LABELS = ("prefLabel", "label", "altLabel", "hiddenLabel", "hasExactSynonym")
_REMEDY = "Save it again as OWL/XML, RDF/XML or Turtle"


@dataclass
class _Tree:
    parents: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    labels: dict[str, list[tuple[int, bool, str]]] = field(default_factory=lambda: defaultdict(list))

    def label(self, concept: str, kind: str, language: str | None, text: str) -> None:
        if (kind := _local_name(kind)) in _LABELS:
            self.labels[concept].append((_LABELS.index(kind), (language or "en")[:2] != "en", text))

    def names(self, concept: str) -> list[str]:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", _local_name(concept))
        words = " ".join(word if word.isupper() else word.lower() for word in spaced.split())
        return [text for *_, text in sorted(self.labels[concept])] or [words]


def ontology_themes(text: str, name: str) -> dict[str, list[str]]:
    """Seeds come from the general to the particular."""
    tree = (
        _from_xml(text, name)
        if re.match(r"\s*<[?!\w][^>]*\s", text) and not re.match(r"\s*<\w+:/", text)
        else _from_rdf(text, "turtle", name)
    )
    children = defaultdict(list)
    concepts = sorted({c for child, own in tree.parents.items() for c in (child, *own) if _local_name(c) != "Thing"})
    for concept in concepts:
        for parent in tree.parents[concept]:
            children[parent].append(concept)
    tops = [concept for concept in concepts if not (tree.parents[concept] - {concept}).intersection(concepts)]
    if len(tops) == 1 and len(children[tops[0]]) > 1:  # It names the whole ontology.
        tops = children[tops[0]]
    themes = {}
    for top in tops:
        under, seen = [top], {top}
        for concept in under:
            under += [child for child in children[concept] if child not in seen]
            seen.update(children[concept])
        title = tree.names(top)[0]
        themes[title[:1].upper() + title[1:]] = [seed for concept in under for seed in tree.names(concept)]
    return themes


def _local_name(iri: str) -> str:
    return unquote(re.split(r"[#/:]", iri)[-1])


def _from_xml(text: str, name: str) -> _Tree:
    from lxml import etree

    try:
        parser = etree.XMLParser(resolve_entities="internal", no_network=True, encoding="utf-8")
        root = etree.fromstring(text.strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(name, f"its XML is broken at line {error.lineno}", _REMEDY) from None
    if root.tag != f"{_OWL}Ontology":
        return _from_rdf(etree.tostring(root, encoding="unicode"), "xml", name)

    def named(element: Any) -> str:
        return _local_name(element.get("IRI") or element.get("abbreviatedIRI") or element.text or "")

    tree = _Tree()
    tree.parents.update({named(own): set() for own in root.iterfind(f"{_OWL}Declaration/{_OWL}Class")})
    for axiom in root.iter(f"{_OWL}SubClassOf", f"{_OWL}ClassAssertion"):
        pair = [named(own) for own in axiom if own.tag in (f"{_OWL}Class", f"{_OWL}NamedIndividual")]
        if len(pair) == 2:
            child, parent = pair if axiom.tag.endswith("SubClassOf") else reversed(pair)
            tree.parents[child].add(parent)
    for axiom in root.iter(f"{_OWL}AnnotationAssertion"):
        if len(axiom) >= 3:
            kind, concept, value = axiom[-3:]
            tree.label(
                named(concept), named(kind), value.get("{http://www.w3.org/XML/1998/namespace}lang"), value.text or ""
            )
    return tree


def _from_rdf(text: str, syntax: str, name: str) -> _Tree:
    from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

    logging.getLogger("rdflib").setLevel(logging.ERROR)
    try:
        graph = Graph().parse(data=text, format=syntax)
    except Exception as error:  # rdflib's parsers raise many kinds.
        line = f" at line {lines + 1}" if isinstance(lines := getattr(error, "lines", None), int) else ""
        raise InputError(name, f"it cannot be read as an ontology{line}", _REMEDY) from None
    tree = _Tree()
    classes = {
        c
        for kind in (OWL.Class, RDFS.Class, SKOS.Concept)
        for c in graph.subjects(RDF.type, kind)
        if isinstance(c, URIRef)
    }
    tree.parents.update({str(concept): set() for concept in classes})
    for subject, relation, value in graph:
        if isinstance(value, Literal):
            tree.label(str(subject), str(relation), value.language, str(value))
        elif isinstance(subject, URIRef) and isinstance(value, URIRef):
            if relation in (RDFS.subClassOf, SKOS.broader) or (relation == RDF.type and value in classes):
                tree.parents[str(subject)].add(str(value))
            elif relation == SKOS.narrower:
                tree.parents[str(value)].add(str(subject))
    return tree
