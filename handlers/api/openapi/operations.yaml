paths:
  /metrics:
    get:
      operationId: getMetrics
      summary: This replica's metrics, for Prometheus
      x-access: administer
      responses:
        200:
          description: The Prometheus text format.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /retention:
    get:
      operationId: getRetention
      summary: How long decisions are kept
      x-access: administer
      responses: &retention
        200:
          description: The setting.
          content: {application/json: {schema: {$ref: "#/components/schemas/Retention"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putRetention
      summary: Set it. Older decisions are deleted for good within a minute or two; labels stay
      x-access: administer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Retention"}}}
      responses: *retention
    delete:
      operationId: deleteRetention
      summary: Keep decisions for ever
      x-access: administer
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    Retention:
      type: object
      additionalProperties: false
      properties:
        days: {type: integer, nullable: true, minimum: 7, maximum: 36500, description: Null keeps decisions for ever.}
        changedBy: {type: string, nullable: true, description: PUT ignores it.}
        changedAt: {type: string, format: date-time, nullable: true, description: PUT ignores it.}
