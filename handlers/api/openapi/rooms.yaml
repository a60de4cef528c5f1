paths:
  /rooms:
    get:
      operationId: listRooms
      summary: The rooms that the caller may read
      x-access: token
      responses:
        200:
          description: Rooms by ID.
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [id, name]
                      properties: {id: {type: string}, name: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: getRoom
      summary: A room's settings
      x-access: configure
      responses: &room
        200:
          description: The room.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putRoom
      summary: Create a room or change its settings
      description: An omitted field keeps its value, null resets it, and a list is replaced whole. Only a global admin creates a room.
      x-access: configure
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
      responses: *room
    delete:
      operationId: deleteRoom
      summary: Delete a room with its members, tokens and settings
      x-access: configure
      responses: &done
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/status:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: getRoomStatus
      summary: The caller's rights in a room, and how the room decides
      x-access: read
      responses:
        200:
          description: The status.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [subject, permissions, modes, profiles]
                properties:
                  subject: {type: string}
                  permissions: {type: array, items: {type: string, enum: [read, decide, approve, configure]}}
                  modes: {type: object, additionalProperties: {type: string}}
                  profiles: {type: array, items: {type: string}}
                  health:
                    description: What this server's latest calls to each profile have found.
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [profile, state]
                      properties:
                        profile: {type: string}
                        state: {type: string, enum: [unused, healthy, failing, paused, loading, needs_key]}
                        trouble: {type: string}
                  concurrency: {type: integer, description: How many calls the first profile takes at once.}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/members/{user}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: user, in: path, required: true, description: A token's subject or an account's name., schema: {type: string}}
    get:
      operationId: getMember
      summary: A member's role
      x-access: configure
      responses: &member
        200:
          description: The member.
          content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putMember
      summary: Add a member or change their role
      x-access: configure
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}
      responses: *member
    delete:
      operationId: deleteMember
      summary: Remove a member
      x-access: configure
      responses: *done
  /rooms/{id}/tokens:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listAgentTokens
      summary: The room's agent tokens, newest first
      x-access: configure
      responses:
        200:
          description: The tokens, without their text.
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties:
                  tokens: {type: array, items: {$ref: "#/components/schemas/AgentToken"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: issueAgentToken
      summary: Make a revocable token, and add its agent to the room
      x-access: configure
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [agent]
              properties:
                agent: {type: string}
                days: {type: integer, minimum: 1, maximum: 3650, default: 365}
      responses:
        201:
          description: The token. Its text is never shown again.
          content: {application/json: {schema: {$ref: "#/components/schemas/AgentToken"}}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/tokens/{token}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: token, in: path, required: true, description: The token's ID., schema: {type: string}}
    delete:
      operationId: revokeAgentToken
      summary: Revoke an agent token
      x-access: configure
      responses: *done

components:
  schemas:
    Member:
      type: object
      additionalProperties: false
      required: [role]
      properties:
        user: {type: string}
        role: {type: string, enum: [member, agent, mod, admin]}
    AgentToken:
      type: object
      additionalProperties: false
      required: [id, roomId, agent, createdBy, createdAt, expiresAt]
      properties:
        id: {type: string}
        roomId: {type: string}
        agent: {type: string}
        createdBy: {type: string}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        token: {type: string}
