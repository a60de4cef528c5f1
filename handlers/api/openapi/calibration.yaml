paths:
  /rooms/{id}/calibration/{kind}:
    parameters: &kind
      - $ref: "#/components/parameters/Room"
      - {name: kind, in: path, required: true, schema: {type: string}, example: gate}
    get:
      operationId: getCalibration
      summary: What the random sample of labels says of one model and pack
      x-access: approve
      parameters:
        - {name: model, in: query, description: By default the version in use., schema: {type: string}}
        - {name: pack, in: query, description: By default the version in force., schema: {type: string}}
        - {name: class, in: query, description: By default every action class., schema: {type: string}}
      responses:
        200:
          description: The report.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [scope, figures, comparisons, groups, progress, standing]
                properties:
                  scope: {type: object, description: "The kind, model, pack and class that the figures are of."}
                  figures:
                    type: object
                    properties:
                      accuracy: &estimate {$ref: "#/components/schemas/Estimate"}
                      brier: *estimate
                      ece: *estimate
                      bins: &objects {type: array, items: {type: object}}
                      confusion: *objects
                      tradeOffs: *objects
                  comparisons: {type: array, description: Against each other model that answered the same decisions., items: {type: object}}
                  groups: {type: array, description: "Counts of labels by model, pack and class.", items: {type: object}}
                  progress: {$ref: "#/components/schemas/ReviewProgress"}
                  standing: {$ref: "#/components/schemas/Standing"}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/calibration/{kind}/next:
    parameters: *kind
    get:
      operationId: nextToReview
      summary: The decision to label now
      x-access: approve
      responses:
        200:
          description: The decision is null if none is left.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [decision, input, progress]
                properties:
                  decision: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Decision"}]}
                  input: {type: object, nullable: true}
                  progress: {$ref: "#/components/schemas/ReviewProgress"}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/system-one-decisions/{decision}/review:
    parameters:
      - $ref: "#/components/parameters/Room"
      - $ref: "#/components/parameters/Decision"
    post:
      operationId: reviewDecision
      summary: Label a decision that the queue gave
      description: Use outcome for a decision that you picked yourself, or the random sample is no longer fair.
      x-access: approve
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Mark"}}}
      responses:
        200:
          description: The decision.
          content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/calibration/{kind}/replay:
    parameters: *kind
    post:
      operationId: replay
      summary: What enforce would do under other thresholds, and what the labels guarantee
      x-access: approve
      requestBody: &proposal
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                thresholds: {type: object, additionalProperties: {$ref: "#/components/schemas/Probability"}}
                marginMin: {$ref: "#/components/schemas/Probability"}
                maxError: {type: number, default: 0.05, description: The share of automatic decisions that may be wrong.}
      responses:
        200:
          description: The trial.
          content: {application/json: {schema: {$ref: "#/components/schemas/Trial"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/calibration/{kind}/promote:
    parameters: *kind
    post:
      operationId: promote
      summary: Apply thresholds and enforce the kind, recorded with the trial
      x-access: configure
      requestBody: *proposal
      responses:
        200:
          description: It is calibrated only if the labels certify the thresholds.
          content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/calibration/{kind}/rollback:
    parameters: *kind
    post:
      operationId: rollBack
      summary: Restore the mode and thresholds from before the latest promotion
      x-access: configure
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    Estimate:
      type: object
      description: A figure from n cases, with its 95% interval.
      additionalProperties: false
      required: [value, low, high, "n"]
      properties: {value: {type: number}, low: {type: number}, high: {type: number}, "n": {type: integer}}
    ReviewProgress:
      type: object
      additionalProperties: false
      properties:
        random: {type: integer}
        uncertain: {type: integer}
        unsettled: {type: integer, description: Those of the random sample that name no right verdict.}
        other: {type: integer, description: From approvals and marks.}
    Effect:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        value: {type: number}
        certified: {type: boolean}
        coverage: *estimate
        errorRate: *estimate
        missed: {type: object, nullable: true, description: The share of harmful cases allowed., allOf: [*estimate]}
        held: {type: object, nullable: true, description: The share of harmless cases not allowed., allOf: [*estimate]}
    Trial:
      type: object
      additionalProperties: false
      properties:
        replayed: {type: integer}
        unchanged: {type: integer}
        changes: {type: array, description: "Each has from, to, count and examples.", items: {type: object}}
        unknown: {type: array, description: Each has why and count., items: {type: object}}
        model: {type: string}
        pack: {type: string}
        sample: {type: integer}
        maxError: {type: number}
        certificates:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              bound: {type: string, enum: [allows, stops, choices]}
              threshold: {type: string, description: Empty for marginMin.}
              current: {$ref: "#/components/schemas/Effect"}
              best: {$ref: "#/components/schemas/Effect"}
              labelsNeeded: {type: integer, nullable: true}
    Standing:
      type: object
      additionalProperties: false
      properties:
        status: {type: string, enum: [uncalibrated, calibrated, lapsed]}
        why: {type: string, nullable: true}
        promotion: {type: object, nullable: true, properties: {evidence: {$ref: "#/components/schemas/Trial"}}}
