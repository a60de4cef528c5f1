name: employment
title: Employment rules
description: Points a person to the rules that a rota, record or deduction may conflict with.
review: true

input:
  - {name: record, also: [rota, deduction]}
  - {name: policy, also: [rules], type: statements}

questions:
  conflict:
    type: noul
    instructions: Does the record conflict with the rule?
    criteria:
      true: Something in it breaks the rule.
      false: It keeps to the rule, or the rule does not apply to it.

thresholds:
  - {name: conflict, label: Possible conflict at, default: 0.50}
  - {name: clear, label: No conflict below, default: 0.30}

lists:
  - name: rules
    each: [{name: rule, in: policy}]
    with: [record]
    question: conflict
    compare: {rule: rule, subject: record, holds: no_conflict, fails: possible_conflict}
    statuses:
      - name: possible_conflict
        verdict: deny
        message: The record may conflict with a rule.
        when: [{question: conflict, operator: gte, threshold: conflict}]
      - {name: no_conflict, verdict: allow, when: [{question: conflict, operator: lt, threshold: clear}]}
      - {name: unsure, verdict: ask, message: It is not clear whether the record keeps to a rule.}

report:
  - {name: status, list: rules, decisive: true, values: {allow: no_conflict, ask: unsure, deny: possible_conflict}}
