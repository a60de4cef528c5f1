paths:
  /rooms/{id}/rules:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listRules
      summary: The room's event rules
      x-access: configure
      responses:
        200:
          description: Rules by name.
          content:
            application/json:
              schema:
                type: object
                required: [rules]
                properties:
                  rules: {type: array, items: {$ref: "#/components/schemas/EventRule"}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/rules/{name}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: name, in: path, required: true, description: The rule's name., schema: {$ref: "#/components/schemas/Name"}}
    get:
      operationId: getRule
      summary: One rule
      x-access: configure
      responses: &rule
        200:
          description: The rule.
          content: {application/json: {schema: {$ref: "#/components/schemas/EventRule"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putRule
      summary: Create a rule, or replace it whole
      x-access: configure
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/EventRule"}}}
      responses: *rule
    delete:
      operationId: deleteRule
      summary: Delete a rule
      x-access: configure
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/events:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      operationId: postEvent
      summary: Run the room's rules on one event
      description: Every action is committed before the reply. The event's data is not stored.
      x-access: decide
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [event]
              properties:
                source: {type: string, maxLength: 128, description: The application. Usher is reserved.}
                game: {type: string, description: Another word for source.}
                feature: {type: string, maxLength: 128}
                event: {type: string, maxLength: 128}
                data: {description: Any JSON., nullable: true}
                dryRun: {type: boolean, description: Make real model calls and perform no action.}
      responses:
        200:
          description: What came of the event and of those that followed from it.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [matched, activity]
                properties:
                  matched: {type: array, items: {type: string}}
                  activity: {type: array, items: {$ref: "#/components/schemas/Activity"}}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/activity:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listActivity
      summary: What the room's rules have done, newest first
      x-access: configure
      parameters:
        - {name: rule, in: query, schema: {type: string}}
        - {name: outcome, in: query, description: failed also selects matches with an action that failed., schema: {type: string}}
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
                required: [activity, nextCursor]
                properties:
                  activity: {type: array, items: {$ref: "#/components/schemas/Activity"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    EventName:
      type: object
      additionalProperties: false
      properties:
        source: {type: string}
        game: {type: string, writeOnly: true, description: Another word for source.}
        feature: {type: string}
        event: {type: string}
    EventRule:
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        description: {type: string, maxLength: 500}
        enabled: {type: boolean, default: true}
        dryRun: {type: boolean, description: Make real model calls and perform no action.}
        cooldownSeconds: {type: integer, minimum: 0, maximum: 604800, description: How long the rule rests after a match.}
        trigger: {$ref: "#/components/schemas/EventName"}
        conditions: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/RuleCondition"}}
        actions: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/RuleAction"}}
    RuleCondition:
      type: object
      additionalProperties: false
      description: A field condition has path, operator and value. A systemOne condition has the rest.
      properties:
        type: {type: string, enum: [field, systemOne]}
        path: {type: string, example: data.player.health}
        operator: {type: string, enum: [eq, neq, contains, gt, gte, lt, lte, exists], default: eq}
        value: {nullable: true}
        profile: {type: string, description: The room's first if it is left out.}
        decisionEvent: {type: string, description: The rule's name if it is left out.}
        stateTemplate: {description: "Text, an object or a list, with placeholders such as {{data}}."}
        questions: {type: object, description: "1 to 64 System One questions by name, in order."}
        matches:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [question]
            properties:
              question: {type: string}
              operator: {type: string, enum: [eq, neq, contains, gt, gte, lt, lte]}
              value: {nullable: true}
              minimumConfidence: {type: number}
              probabilityFor: {nullable: true}
              minimumProbability: {type: number}
    RuleAction:
      type: object
      additionalProperties: false
      required: [type]
      description: feed has text, webhook has connection and body, and emit has event and data.
      properties:
        type: {type: string, enum: [feed, webhook, emit]}
        text: {type: string}
        connection: {type: string}
        body: {description: "Sent as it is, once filled. Without it, a standard message holds the event."}
        event: {type: string}
        data: {description: "Without it, the data of the event that matched."}
    Activity:
      type: object
      additionalProperties: false
      required: [id, rule, event, depth, outcome, dryRun, message, conditions, actions, createdAt]
      properties:
        id: {type: string}
        rule: {type: string, nullable: true}
        event: {$ref: "#/components/schemas/EventName"}
        depth: {type: integer, description: 0 for the event that was posted.}
        outcome: {type: string, enum: [matched, not_matched, failed, skipped, no_rule]}
        dryRun: {type: boolean}
        message: {type: string}
        createdAt: {type: string, format: date-time}
        conditions:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [type, passed, checks]
            properties:
              type: {type: string}
              passed: {type: boolean}
              checks:
                type: array
                items:
                  type: object
                  additionalProperties: false
                  properties:
                    "on": {type: string, description: The field's path or the question's name.}
                    subject: {type: string}
                    got: {type: string, description: A field's value is in the reply to the event only.}
                    operator: {type: string}
                    want: {type: string}
                    passed: {type: boolean}
              failure: {type: object, properties: {code: {type: string}, message: {type: string}}}
              profile: {type: string}
              model: {type: string}
              simulated: {type: boolean}
              latencyMs: {type: number}
              state: {description: The filled state. In the reply to the event only.}
              answers: {type: object, description: In the reply to the event only.}
        actions:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [type, status]
            properties:
              type: {type: string}
              status: {type: string, enum: [done, dry_run, failed]}
              target: {type: string}
              failure: {type: string}
              deliveryId: {type: string}
              filled: {nullable: true, description: "The filled text, body or data. In the reply to the event only."}
