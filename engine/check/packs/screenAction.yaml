name: screenAction
title: Screen action
description: Chooses the next of the legal actions from a screenshot and a goal, or none.

input:
  - {name: images, also: [screenshot, image], type: images}
  - {name: goal}
  - {name: actions, also: [legalActions], type: list, max: 254}

questions:
  action:
    type: choice
    instructions: Given what the screenshot shows, which action is the next step towards the goal?
    optionsFrom: actions
    decisive: true
    criteria:
      none: None of these brings the goal closer.

rules:
  - code: none_fits
    message: None of the actions brings the goal closer.
    when:
      ask: [{question: action, value: none}]

report:
  - {name: action, choice: action}
