openapi: 3.0.3
info:
  title: Usher
  version: "1"
  description: >-
    A decision layer for AI agents. Each operation's x-access names who may call it: public (anyone),
    token (any valid token), read, decide, approve or configure (rights in the room), or administer (a global admin).
security:
  - bearer: []

paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the process runs
      x-access: public
      security: []
      responses:
        200: {$ref: "#/components/responses/Health"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether decisions can be recorded
      x-access: public
      security: []
      responses:
        200: {$ref: "#/components/responses/Health"}
        default: {$ref: "#/components/responses/Error"}
  /openapi.json:
    get:
      operationId: getOpenAPI
      summary: This document
      x-access: public
      security: []
      responses:
        200:
          description: An OpenAPI 3.0 document.
          content: {application/json: {schema: {type: object}}}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, bearerFormat: JWT}
  parameters:
    Room: {name: id, in: path, required: true, description: The room's ID., schema: {$ref: "#/components/schemas/Name"}}
  responses:
    Done: {description: Done.}
    Health:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [status, version]
            properties:
              status: {type: string, enum: [ok]}
              version: {type: string}
    Error:
      description: What is wrong and how to mend it.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string}
              message: {type: string}
  schemas:
    Name: {type: string, pattern: "^[A-Za-z0-9_.-]{1,128}$"}
    Probability: {type: number, minimum: 0, maximum: 1, nullable: true}
    Reason:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
