paths:
  /webhooks:
    get:
      operationId: listWebhooks
      summary: Every connection that webhooks go to
      x-access: administer
      responses:
        200:
          description: Connections by name.
          content:
            application/json:
              schema:
                type: object
                required: [webhooks]
                properties:
                  webhooks: {type: array, items: {$ref: "#/components/schemas/Webhook"}}
        default: {$ref: "#/components/responses/Error"}
  /webhooks/{name}:
    parameters: [{$ref: "#/components/parameters/Webhook"}]
    get:
      operationId: getWebhook
      summary: One connection, never its address or secret
      x-access: administer
      responses: &webhook
        200:
          description: The connection.
          content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putWebhook
      summary: Create a connection or change it
      description: An omitted field keeps its value and null resets it.
      x-access: administer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}
      responses: *webhook
    delete:
      operationId: deleteWebhook
      summary: Delete a connection with its deliveries
      x-access: administer
      responses: &done
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /webhooks/{name}/test:
    parameters: [{$ref: "#/components/parameters/Webhook"}]
    post:
      operationId: testWebhook
      summary: Send one signed message now
      x-access: administer
      responses:
        200:
          description: How the test went.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [ok, failure, latencyMs]
                properties:
                  ok: {type: boolean}
                  failure: {type: string, nullable: true}
                  latencyMs: {type: number}
        default: {$ref: "#/components/responses/Error"}
  /webhooks/{name}/deliveries:
    parameters: [{$ref: "#/components/parameters/Webhook"}]
    get:
      operationId: listDeliveries
      summary: The connection's latest 200 deliveries
      x-access: administer
      responses:
        200:
          description: Newest first.
          content:
            application/json:
              schema:
                type: object
                required: [deliveries]
                properties:
                  deliveries: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
        default: {$ref: "#/components/responses/Error"}
  /webhooks/{name}/deliveries/{delivery}/retry:
    parameters:
      - $ref: "#/components/parameters/Webhook"
      - {name: delivery, in: path, required: true, description: The delivery's ID., schema: {type: string}}
    post:
      operationId: retryDelivery
      summary: Make the next attempt at a pending delivery now
      x-access: administer
      responses: *done

components:
  parameters:
    Webhook: {name: name, in: path, required: true, description: The connection's name., schema: {$ref: "#/components/schemas/Name"}}
  schemas:
    Webhook:
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        url: {type: string, writeOnly: true, description: Stored encrypted.}
        secret: {type: string, nullable: true, description: The signing secret. One is made if none is given or for null; only that reply shows it.}
        format: {type: string, nullable: true, enum: [standard, slack], default: standard}
        approvals: {type: boolean, nullable: true, default: true, description: Announce approvals.}
        rooms: {type: array, nullable: true, description: The rooms whose approvals and event rules may use it. None means every room., items: {type: string}}
        origin: {type: string, description: The address less its path and query. PUT ignores this.}
        needsUrl: {type: boolean, description: The address was saved under another server secret. PUT ignores this.}
    Delivery:
      type: object
      additionalProperties: false
      required: [id, connection, roomId, type, status, attempts, failure, attemptedAt, createdAt]
      properties:
        id: {type: string, description: Also the webhook-id header.}
        connection: {type: string}
        roomId: {type: string}
        type: {type: string}
        status: {type: string, enum: [pending, delivered, failed]}
        attempts: {type: integer}
        failure: {type: string, nullable: true, description: Why the last attempt failed.}
        attemptedAt: {type: string, format: date-time, nullable: true}
        createdAt: {type: string, format: date-time}
