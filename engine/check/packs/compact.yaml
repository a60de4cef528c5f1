name: compact
title: Compaction
description: Removes the tool calls and results that an agent no longer needs from its transcript.

questions:
  stale:
    type: noul
    instructions: An agent made these tool calls earlier. Can they and their results be forgotten without harm to its goal?
    criteria:
      true: They are off the goal, a dead end, noise, or superseded by the same call made later.
      false: They hold facts, errors, code or a record of a change that the agent may still need.

thresholds:
  - {name: stale, label: Remove at, default: 0.70}
