paths:
  /approvals:
    get:
      operationId: listApprovals
      summary: The approvals of the rooms where the caller may approve, without their calls
      x-access: token
      parameters:
        - {name: room, in: query, schema: {type: string}}
        - {name: state, in: query, description: Open ones come oldest first and resolved ones newest first., schema: {type: string, enum: [open, resolved], default: open}}
        - {name: limit, in: query, description: More than 200 counts as 200., schema: {type: integer, minimum: 1, default: 50}}
        - {name: cursor, in: query, description: The nextCursor of the page before., schema: {type: string}}
      responses:
        200:
          description: The page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [approvals, nextCursor]
                properties:
                  approvals: {type: array, items: {$ref: "#/components/schemas/Approval"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}
  /approvals/{approval}:
    parameters: [{$ref: "#/components/parameters/Approval"}]
    get:
      operationId: getApproval
      summary: One approval, for anyone in its room
      description: Polling grants nothing. Repeat the call with approvalId to spend a grant.
      x-access: token
      parameters:
        - {name: wait, in: query, description: Hold an open approval this long or until its status changes. More than 60s counts as 60s., schema: {type: string}, example: 30s}
      responses: &approval
        200:
          description: The approval.
          content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}
        default: {$ref: "#/components/responses/Error"}
  /approvals/{approval}/decision:
    parameters: [{$ref: "#/components/parameters/Approval"}]
    post:
      operationId: answerApproval
      summary: Approve, deny or escalate, as a mod or admin of its room
      description: A second answer gets 409. Only an admin answers an escalated approval, and nobody their own.
      x-access: token
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision]
              properties:
                decision: {$ref: "#/components/schemas/Outcome"}
                comment: {type: string, maxLength: 2000}
      responses: *approval
  /rooms/{id}/system-one-decisions/{decision}/outcome:
    parameters: &decision
      - $ref: "#/components/parameters/Room"
      - $ref: "#/components/parameters/Decision"
    post:
      operationId: markDecision
      summary: Label a decision
      description: Give outcome, verdict or both. A room that keeps no labels answers 409. A mark never answers an approval.
      x-access: approve
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Mark"}}}
      responses:
        200:
          description: The decision.
          content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/system-one-decisions/{decision}/evidence:
    parameters: *decision
    get:
      operationId: getEvidence
      summary: What the room has kept about a decision
      x-access: approve
      responses:
        200:
          description: Its labels and input.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [labels, input]
                properties:
                  labels: {type: array, description: The one that stands comes first., items: {$ref: "#/components/schemas/Label"}}
                  input: {type: object, nullable: true, description: The request with its secrets masked.}
        default: {$ref: "#/components/responses/Error"}

components:
  parameters:
    Approval: {name: approval, in: path, required: true, description: The approval's ID., schema: {type: string}}
  schemas:
    Outcome: {type: string, enum: [approved, denied, escalated]}
    Approval:
      type: object
      additionalProperties: false
      required: [id, roomId, status, expired, spent, kind, toolName, requester, sessionId, decisionId, reasons, call, preview,
        escalatedBy, decidedBy, decidedAt, comment, expiresAt, createdAt, url]
      properties:
        id: {type: string}
        roomId: {type: string}
        status: {type: string, enum: [pending, escalated, approved, denied], description: An escalated approval is still open.}
        expired: {type: boolean, description: It is denied because nobody answered in time or the grant went unspent.}
        spent: {type: boolean}
        kind: {type: string}
        toolName: &text {type: string, nullable: true}
        requester: {type: string}
        sessionId: *text
        decisionId: {type: string, description: The decision that opened it.}
        reasons: {type: array, items: {$ref: "#/components/schemas/Reason"}}
        call: {type: object, nullable: true, description: The request with its secrets masked. For approvers and only while it is open.}
        preview: {type: string, nullable: true, description: The first words of the call. For approvers and only while it is open.}
        escalatedBy: *text
        decidedBy: *text
        decidedAt: {type: string, format: date-time, nullable: true}
        comment: *text
        expiresAt: {type: string, format: date-time, description: Ends the wait for an answer and then the time to spend the grant.}
        createdAt: {type: string, format: date-time}
        url: {type: string, description: Its page in the console.}
    Mark:
      type: object
      additionalProperties: false
      properties:
        outcome: {$ref: "#/components/schemas/Outcome"}
        verdict: {type: string, description: The right verdict.}
        comment: {type: string, maxLength: 2000}
    Label:
      type: object
      additionalProperties: false
      required: [outcome, verdict, comment, source, by, at]
      properties:
        outcome: {$ref: "#/components/schemas/Outcome"}
        verdict: *text
        comment: *text
        source: {type: string}
        by: {type: string}
        at: {type: string, format: date-time}
