paths:
  /rooms/{id}/decisions/{kind}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: kind, in: path, required: true, schema: {type: string}, example: gate}
    post:
      operationId: decide
      summary: Make and record one decision
      x-access: decide
      parameters:
        - name: Idempotency-Key
          in: header
          description: For an hour, a retry with the same key and body gets the first reply. Messages and events take one too.
          schema: {type: string, maxLength: 255}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/DecisionRequest"}}}
      responses: &decision
        200:
          description: The decision.
          content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/system-one-decisions:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listDecisions
      summary: A page of the room's log, newest first
      x-access: read
      parameters:
        - {name: limit, in: query, description: More than 200 counts as 200., schema: {type: integer, minimum: 1, default: 50}}
        - {name: cursor, in: query, description: The nextCursor of the page before., schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}}
        - {name: verdict, in: query, schema: {type: string}}
        - {name: mode, in: query, schema: {type: string}}
        - {name: model, in: query, description: The configured model or the version that answered., schema: {type: string}}
        - {name: outcome, in: query, description: A person's outcome., schema: {type: string, enum: [approved, denied, escalated]}}
        - {name: sessionId, in: query, description: "Requests that gave none are under user:SUBJECT.", schema: {type: string}}
        - {name: differs, in: query, description: Only where enforce would have answered otherwise., schema: {type: boolean}}
        - {name: since, in: query, description: "An RFC 3339 time, a date, or how long ago, as in 7d; inclusive.", schema: {type: string}}
        - {name: until, in: query, description: "An RFC 3339 time, a date, or how long ago, as in 7d; exclusive.", schema: {type: string}}
        - {name: after, in: query, description: Only decisions made after the one with this ID., schema: {type: string}}
      responses:
        200:
          description: The page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [decisions, nextCursor]
                properties:
                  decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/system-one-decisions/{decision}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - $ref: "#/components/parameters/Decision"
    get:
      operationId: getDecision
      summary: One decision of the log
      x-access: read
      responses: *decision

components:
  parameters:
    Decision: {name: decision, in: path, required: true, description: The decision's ID., schema: {type: string}}
  schemas:
    DecisionRequest:
      type: object
      description: The fields below suit any kind. The rest are the kind's own; tool and input are those of gate and approveTool.
      properties:
        sessionId: {type: string, maxLength: 256}
        ref: {type: string, maxLength: 256, description: The host's own reference.}
        approval: {type: boolean, description: Open an approval if the verdict is ask.}
        approvalId: {type: string, description: Spend this approval's grant.}
        tool: {type: string}
        input: {description: The tool's arguments.}
        userRequest: {type: string, description: "What the user asked for, as the host saw it."}
        cwd: {type: string}
        state: {description: "What classify, route or a pack of your own reads."}
        pack: {type: string, description: The pack that classify runs.}
        images: {type: array, items: {type: string}, description: Base64 or data URLs.}
        audio: {type: string, description: Base64 or a data URL.}
        context: {type: object, properties: {untrustedInput: {type: boolean}}}
        result: {description: The tool's result that checkResult reads.}
        alreadyRead: {type: boolean, description: "checkResult: the agent has seen this result, so if it goes unscored the session is pending."}
    Decision:
      type: object
      additionalProperties: false
      required: [id, kind, mode, verdict, reasons, result, checked, recorded, answers, choice, options, probabilities, noul, margin,
        profile, model, modelVersion, cascadedFrom, packVersion, latencyMs, twoKey, toolName, approvalId, sessionId, ref,
        humanOutcome, decidedBy, decidedAt, createdAt]
      properties:
        id: {type: string}
        kind: {type: string}
        mode: {type: string}
        verdict: {type: string, description: What the host must do.}
        reasons: {type: array, items: {$ref: "#/components/schemas/Reason"}}
        result: {type: object, nullable: true, description: The kind's own detail.}
        checked: {type: boolean, description: Whether a model scored it.}
        recorded: {type: boolean, description: Whether its record was committed. If not then nothing is allowed.}
        answers: {type: object, nullable: true, description: The model's answers by question; unrounded., additionalProperties: {type: object}}
        choice: {type: string, nullable: true, description: What the model's answers point to.}
        options: {type: array, nullable: true, description: Of the answer that decided., items: {type: string}}
        probabilities: {type: object, nullable: true, additionalProperties: {$ref: "#/components/schemas/Probability"}}
        noul: {$ref: "#/components/schemas/Probability"}
        margin: {$ref: "#/components/schemas/Probability"}
        profile: &text {type: string, nullable: true}
        model: *text
        modelVersion: *text
        cascadedFrom: *text
        packVersion: *text
        latencyMs: {type: number}
        twoKey: {type: boolean, nullable: true}
        toolName: *text
        approvalId: *text
        sessionId: *text
        ref: *text
        humanOutcome: *text
        decidedBy: *text
        decidedAt: {type: string, format: date-time, nullable: true}
        createdAt: {type: string, format: date-time}
