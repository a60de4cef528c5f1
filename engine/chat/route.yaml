name: routeModel
version: 1
description: Chooses how much of a language model the answer to a message needs.
verdicts: [skip, small, large]

questions:
  route_model:
    type: choice
    instructions: What does a good answer to this message need?
    criteria:
      skip: No more than an acknowledgement, as for thanks, agreement or a reaction.
      small: A short and simple reply, as for a greeting or one plain fact.
      large: Reasoning, code, tools or a long reply, or it is hard to tell.
