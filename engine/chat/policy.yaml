name: nlPolicy
version: 1
description: Holds a message against the policy that its room has written in plain words.
verdicts: [ok, warn, block]

questions:
  # The room's policy is appended to the instructions, apart from the text that it judges.
  breaks_policy:
    type: noul
    instructions: "Judge only the text of message, not the history. Is it true that it breaks the policy of this room? The policy:"

thresholds:
  - {name: warn, label: Warn at, default: 0.45}
  - {name: block, label: Block at, default: 0.70}

rules:
  - code: breaks_policy
    message: The model finds that this text may break the room's policy.
    when:
      warn: [{question: breaks_policy, operator: gte, threshold: warn}]
      block: [{question: breaks_policy, operator: gte, threshold: block}]
