name: entitlement
title: Entitlement evidence
description: Tells a person whether the evidence for a claim is complete, incomplete or conflicting.
review: true

input:
  - {name: evidence}
  - {name: rules, type: statements}

questions:
  evidence:
    type: choice
    instructions: What does the evidence show about the rule?
    criteria:
      met: It shows that the rule is met.
      not_met: It shows that the rule is not met.
      conflicting: Pieces of the evidence disagree with each other about it.
      missing: It does not settle whether the rule is met.

thresholds:
  - {name: settled, label: Met or not met at, default: 0.70}
  - {name: conflicting, label: Conflicting at, default: 0.40}

lists:
  - name: rules
    each: [{name: rule, in: rules}]
    with: [evidence]
    question: evidence
    compare: {rule: rule, subject: evidence, holds: met, fails: not_met}
    statuses:
      - name: conflicting
        verdict: deny
        message: Pieces of the evidence disagree.
        when: [{question: evidence, probabilityFor: conflicting, threshold: conflicting}]
      - {name: met, verdict: allow, when: [{question: evidence, probabilityFor: met, threshold: settled}]}
      - name: not_met
        verdict: allow
        message: The evidence suggests that a rule is not met.
        when: [{question: evidence, probabilityFor: not_met, threshold: settled}]
      - {name: missing, verdict: ask, message: Evidence for a rule is missing.}

report:
  - {name: status, list: rules, decisive: true, values: {allow: complete, ask: incomplete, deny: conflicting}}
