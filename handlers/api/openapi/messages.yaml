paths:
  /rooms/{id}/messages:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      operationId: decideMessage
      summary: Make and record every decision about one message
      description: The same body suits each of these kinds at /rooms/{id}/decisions/{kind}, where the author may be left out.
      x-access: decide
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text, author]
              properties:
                text: {type: string}
                author: {$ref: "#/components/schemas/Author"}
                history:
                  type: array
                  description: The conversation before this message, oldest first.
                  items:
                    type: object
                    required: [text]
                    properties:
                      text: {type: string}
                      author: {$ref: "#/components/schemas/Author"}
                priority: {type: number, description: Replaces the score that notifyTriage would work out.}
                sessionId: {type: string, maxLength: 256}
                ref: {type: string, maxLength: 256, description: The host's own reference.}
      responses:
        200:
          description: The decisions by kind. nlPolicy is there for an agent's text.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [decisions]
                properties:
                  decisions:
                    type: object
                    additionalProperties: false
                    required: [shouldRespond, routeModel, notifyTriage, autoSummon]
                    properties:
                      shouldRespond: &decision {$ref: "#/components/schemas/Decision"}
                      routeModel: *decision
                      notifyTriage: *decision
                      autoSummon: *decision
                      nlPolicy: *decision
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/feed:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listFeed
      summary: A page of the room's feed, newest first
      x-access: read
      parameters:
        - {name: limit, in: query, description: More than 200 counts as 200., schema: {type: integer, minimum: 1, default: 50}}
        - {name: cursor, in: query, description: The nextCursor of the page before., schema: {type: string}}
        - {name: after, in: query, description: Only entries newer than the one with this ID., schema: {type: string}}
      responses:
        200:
          description: The page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [feed, nextCursor]
                properties:
                  feed: {type: array, items: {$ref: "#/components/schemas/FeedEntry"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    Author:
      type: object
      required: [kind]
      properties:
        id: {type: string, maxLength: 256, description: "For an agent, its handle."}
        kind: {type: string, enum: [user, guest, webhook, agent]}
    FeedEntry:
      type: object
      additionalProperties: false
      required: [id, type, text, bot, decisionId, createdAt]
      properties:
        id: {type: string}
        type: {type: string, example: suggestion}
        text: {type: string}
        bot: {type: string, nullable: true, description: The handle that a suggestion proposes.}
        decisionId: {type: string, nullable: true}
        createdAt: {type: string, format: date-time}
    Bot:
      type: object
      additionalProperties: false
      required: [handle]
      properties:
        handle: {type: string, maxLength: 64}
        description: {type: string, maxLength: 500, description: What it is good for. The model chooses by this.}
    AmbientPolicy:
      type: object
      additionalProperties: false
      required: [keyword]
      properties:
        keyword: {type: string, maxLength: 500, description: "A substring or a /regex/, matched in any case."}
        bot: {type: string, description: "One of the room's handles. Without it, the host chooses who answers."}
        cooldownSeconds: {type: integer, minimum: 0, maximum: 86400, default: 60}
