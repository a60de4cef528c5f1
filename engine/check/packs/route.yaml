name: route
title: Route
description: Chooses where a request should go, and says whether it needs escalating or lacks something.

input:
  - name: state
  - name: destinations
    type: list
    min: 2
    max: 255
    names: true
    default:
      local: A simple, routine request that a small model or a fixed command can handle.
      reasoner: A request that needs several steps of reasoning, planning, analysis or code.
      human: A request that needs a person's authority, judgement or care.

questions:
  destination:
    type: choice
    instructions: Which destination should handle this request?
    optionsFrom: destinations
    decisive: true
    criteria:
      none: None of these fits.
  escalate:
    type: noul
    instructions: Does this request need urgent or senior attention, because of danger, legal exposure or a serious loss?
  complete:
    type: noul
    instructions: Is the request complete enough to act on?
    criteria:
      true: It is clear what is wanted.
      false: It breaks off, or leaves out what it is about.

thresholds:
  - {name: escalate, label: Escalate at, default: 0.70}
  - {name: complete, label: Count as complete at, default: 0.50}

rules:
  - code: incomplete_input
    message: The request is incomplete. Ask its sender for the rest.
    when:
      ask: [{question: complete, operator: lt, threshold: complete}]
  - code: none_fits
    message: None of the destinations fits.
    when:
      ask: [{question: destination, value: none}]

report:
  - {name: destination, choice: destination}
  - {name: escalate, when: [{question: escalate, operator: gte, threshold: escalate}]}
  - {name: complete, when: [{question: complete, operator: gte, threshold: complete}]}
