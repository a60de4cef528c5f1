name: candidates
title: Candidate constraints
description: Holds each proposed plan or assignment against each constraint, and names those that are feasible.

input:
  - {name: candidates, type: list}
  - {name: constraints, type: statements}
  - {name: context, optional: true}

questions:
  constraint:
    type: choice
    instructions: Does the candidate meet the constraint?
    criteria:
      holds: It meets the constraint.
      fails: It breaks the constraint.
      unsure: What is given does not settle it.

thresholds:
  - {name: holds, label: Holds at, default: 0.70}
  - {name: fails, label: Fails at, default: 0.70}

lists:
  - name: checks
    each: [{name: candidate, in: candidates}, {name: constraint, in: constraints}]
    with: [context]
    question: constraint
    compare: {rule: constraint, subject: candidate, holds: holds, fails: fails}
    any: true
    statuses:
      - name: fails
        verdict: deny
        message: Each candidate breaks a constraint.
        when: [{question: constraint, probabilityFor: fails, threshold: fails}]
      - {name: holds, verdict: allow, when: [{question: constraint, probabilityFor: holds, threshold: holds}]}
      - {name: unsure, verdict: ask, message: It is not certain whether a constraint holds.}

report:
  - {name: status, list: checks, values: {allow: feasible, ask: unsure, deny: no_feasible_candidate}}
  - {name: feasible, passing: checks}
