paths:
  /rooms/{id}/sessions:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listSessions
      summary: A room's agent sessions, the most recently used first
      x-access: read
      parameters:
        - {name: tainted, in: query, description: Keeps only flagged and pending sessions., schema: {type: boolean}}
        - {name: cursor, in: query, schema: {type: string}}
      responses:
        200:
          description: Up to 50 sessions.
          content:
            application/json:
              schema:
                type: object
                required: [sessions, nextCursor]
                properties:
                  sessions: {type: array, items: {$ref: "#/components/schemas/Session"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/sessions/{session}:
    parameters: &named
      - {$ref: "#/components/parameters/Room"}
      - {name: session, in: path, required: true, description: "The sessionId, or user:SUBJECT for calls that gave none.", schema: {type: string}}
    get:
      operationId: getSession
      summary: A session with its latest 200 events
      x-access: read
      responses: &history
        200:
          description: The session.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: "#/components/schemas/Session"}
                  - type: object
                    required: [events]
                    properties:
                      events: {type: array, description: Newest first., items: {$ref: "#/components/schemas/SessionEvent"}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/sessions/{session}/clear:
    parameters: *named
    post:
      operationId: clearSession
      summary: End a session's flag and pending results
      x-access: approve
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [reason]
              properties:
                reason: {type: string, maxLength: 500}
                untrusted: {type: boolean, description: Also forget that the session has read untrusted input.}
      responses: *history
components:
  schemas:
    Session:
      type: object
      required: [id, untrusted, flagged, pending, createdAt, lastSeenAt]
      properties:
        id: {type: string}
        untrusted: {type: boolean, description: "It has read input from outside, harmful or not."}
        flagged: {type: boolean, description: It has met an injection or a canary.}
        pending: {type: integer, description: Counts the results that were released unscored.}
        createdAt: {type: string, format: date-time}
        lastSeenAt: {type: string, format: date-time}
    SessionEvent:
      type: object
      additionalProperties: false
      required: [change, at]
      properties:
        change: {type: string, enum: [untrusted, flagged, pending, rechecked, cleared]}
        at: {type: string, format: date-time}
        source: {type: string, enum: [guest_message, webhook_message, tool_result]}
        decisionId: {type: string, format: uuid}
        by: {type: string}
        reason: {type: string}
    ToolPolicy:
      type: object
      nullable: true
      additionalProperties: false
      description: In a pattern, * stands for any run of characters.
      properties:
        rules:
          type: array
          nullable: true
          description: Tried in order.
          items:
            type: object
            additionalProperties: false
            required: [tool, verdict]
            properties:
              tool: {type: string}
              arguments: {type: object, description: A pattern for each dotted path into the input., additionalProperties: {type: string}}
              verdict: {type: string, enum: [allow, ask, deny]}
              note: {type: string}
        readOnly: &tools {type: array, nullable: true, items: {type: string}}
        internal: *tools
        external: *tools
