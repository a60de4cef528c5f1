name: leastWorst
title: Least-worst route
description: Ranks a few feasible, costed paths by the trade-offs that matter. A close call asks.

input:
  - {name: paths, also: [routes], type: list, min: 2, max: 10, order: true}
  - {name: tradeoffs, also: [tradeOffs]}
  - {name: context, optional: true}

questions:
  path:
    type: choice
    instructions: Every path is feasible and has drawbacks. Given the trade-offs, which does least harm?
    optionsFrom: paths
    decisive: true

report:
  - {name: path, choice: path}
  - {name: ranking, ranking: path}
