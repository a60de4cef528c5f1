paths:
  /rooms/{id}/clients:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listClients
      summary: When each coding agent last called its hook, latest first
      x-access: read
      responses:
        200:
          description: One entry for each client and agent.
          content:
            application/json:
              schema:
                type: object
                required: [clients]
                properties:
                  clients:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [client, agent, lastSeenAt]
                      properties:
                        client: {$ref: "#/components/schemas/HookClient"}
                        agent: {type: string}
                        lastSeenAt: {type: string, format: date-time}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: reportClient
      summary: Note that the caller's hook has fired; usher hook does so at most once a minute
      x-access: decide
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [client]
              properties:
                client: {$ref: "#/components/schemas/HookClient"}
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    HookClient: {type: string, enum: [claude, codex, gemini, cursor]}
