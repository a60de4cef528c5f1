name: verify
title: Verify
description: Checks each claim, or each sentence of an answer, against the source.

input:
  - {name: source, also: [sources], type: list}
  - {name: claims, also: [claim, answer], type: statements}

questions:
  support:
    type: choice
    instructions: Going by the source alone, what holds for the claim?
    criteria:
      supported: The source states the claim, or it follows directly from the source.
      contradicted: The source states something that cannot be true together with the claim.
      not_in_source: The source does not settle the claim either way.

thresholds:
  - {name: supported, label: Supported at, default: 0.70}
  - {name: contradicted, label: Contradicted at, default: 0.50}

lists:
  - name: claims
    each: [{name: claim, in: claims}]
    within: source
    question: support
    statuses:
      - name: contradicted
        verdict: deny
        message: The source contradicts a claim.
        when: [{question: support, probabilityFor: contradicted, threshold: contradicted}]
      - name: supported
        verdict: allow
        when: [{question: support, probabilityFor: supported, threshold: supported}]
      - name: not_in_source
        verdict: ask
        message: A claim was not found in the source.
