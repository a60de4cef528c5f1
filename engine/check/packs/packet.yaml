name: packet
title: Document packet
description: Checks that a set of documents has every required part, agrees with itself and is borne out by its sources.

input:
  - {name: documents, type: list, max: 50}
  - {name: required, also: [requiredParts, parts], type: list}
  - {name: sources, also: [source], type: list, optional: true}

questions:
  present:
    type: noul
    instructions: Do the documents contain the required part itself, and not only a mention of it?
  conflict:
    type: noul
    instructions: Do the document and the other document state things that cannot both be true?
  support:
    type: choice
    instructions: Going by the sources alone, what holds for the facts that the document states?
    criteria:
      supported: The sources bear out its main facts.
      contradicted: The sources state something that cannot be true together with it.
      not_in_source: The sources do not settle its main facts either way.

thresholds:
  - {name: present, label: Present at, default: 0.70}
  - {name: missing, label: Missing below, default: 0.30}
  - {name: conflict, label: In conflict at, default: 0.70}
  - {name: consistent, label: Consistent below, default: 0.40}
  - {name: supported, label: Supported at, default: 0.70}
  - {name: contradicted, label: Contradicted at, default: 0.50}

lists:
  - name: parts
    each: [{name: part, in: required}]
    within: documents
    question: present
    statuses:
      - {name: present, verdict: allow, when: [{question: present, operator: gte, threshold: present}]}
      - name: possibly_missing
        verdict: ask
        message: It is not clear that a required part is there.
        when: [{question: present, operator: gte, threshold: missing}]
      - {name: missing, verdict: deny, message: A required part is missing.}
  - name: pairs
    each: [{name: document, in: documents}, {name: other, in: documents}]
    question: conflict
    statuses:
      - name: conflicting
        verdict: deny
        message: Two documents disagree.
        when: [{question: conflict, operator: gte, threshold: conflict}]
      - {name: consistent, verdict: allow, when: [{question: conflict, operator: lt, threshold: consistent}]}
      - {name: possibly_conflicting, verdict: ask, message: Two documents may disagree.}
  - name: documents
    each: [{name: document, in: documents}]
    within: sources
    question: support
    statuses:
      - name: contradicted
        verdict: deny
        message: The sources contradict a document.
        when: [{question: support, probabilityFor: contradicted, threshold: contradicted}]
      - {name: supported, verdict: allow, when: [{question: support, probabilityFor: supported, threshold: supported}]}
      - {name: not_in_source, verdict: ask, message: The sources do not bear out a document.}

report:
  - {name: complete, list: parts, values: {allow: true, ask: null, deny: false}}
  - {name: consistent, list: pairs, values: {allow: true, ask: null, deny: false}}
  - {name: supported, list: documents, values: {allow: true, ask: false, deny: false}}
