paths:
  /rooms/{id}/system-one-decisions/export:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: exportDecisions
      summary: The room's log as a file, newest first
      description: The filters are those of the log's pages. If the export breaks off, the connection is cut.
      x-access: read
      parameters:
        - &format {name: format, in: query, schema: {type: string, enum: [csv, jsonl], default: jsonl}}
        - {name: requester, in: query, description: "Add who asked, as a last field.", schema: {type: boolean}}
        - {name: limit, in: query, description: Only the newest so many., schema: {type: integer, minimum: 1}}
        - {name: cursor, in: query, description: Only decisions made before the one with this ID., schema: {type: string}}
        - &kind {name: kind, in: query, schema: {type: string}}
        - {name: verdict, in: query, schema: {type: string}}
        - {name: mode, in: query, schema: {type: string}}
        - {name: model, in: query, schema: {type: string}}
        - {name: outcome, in: query, schema: {type: string, enum: [approved, denied, escalated]}}
        - {name: sessionId, in: query, schema: {type: string}}
        - {name: differs, in: query, schema: {type: boolean}}
        - {name: since, in: query, schema: {type: string}}
        - {name: until, in: query, schema: {type: string}}
        - {name: after, in: query, schema: {type: string}}
      responses: &rows
        200:
          description: A row or a line for each.
          content:
            text/csv: {}
            application/x-ndjson: {}
        default: {$ref: "#/components/responses/Error"}
  /rooms/{id}/labels/export:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: exportRoomLabels
      summary: The room's labels as a training set, oldest first
      description: A room that is linked to a noTrain connection answers 409.
      x-access: approve
      parameters: &labels
        - *format
        - *kind
        - {name: inputs, in: query, description: Include the inputs that are still kept., schema: {type: boolean}}
      responses: *rows
  /labels/export:
    get:
      operationId: exportLabels
      summary: The labels of every room that is not linked to a noTrain connection
      x-access: administer
      parameters: *labels
      responses: *rows
  /config:
    get:
      operationId: exportConfig
      summary: All settings as one file, never a key, token or secret
      x-access: administer
      responses:
        200:
          description: The file. The same settings give the same bytes.
          content: {application/json: {schema: {$ref: "#/components/schemas/Config"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: importConfig
      summary: Import a file of settings, whole or not at all
      x-access: administer
      parameters:
        - {name: dryRun, in: query, description: Only return the diff., schema: {type: boolean}}
        - {name: prune, in: query, description: Delete what the file's lists do not name., schema: {type: boolean}}
        - {name: expect, in: query, description: The digest of a dry run. Any other changes get 409., schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Config"}}}
      responses:
        200:
          description: What was changed, or would be.
          content: {application/json: {schema: {$ref: "#/components/schemas/ConfigDiff"}}}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    Config:
      type: object
      additionalProperties: false
      required: [version]
      properties:
        version: {type: integer, enum: [1]}
        profiles: {type: array, items: {type: object, required: [name], description: A profile's settings.}}
        webhooks: {type: array, items: {type: object, required: [name], description: A webhook's settings and origin.}}
        packs: {type: array, items: {type: object, required: [name], description: A stored pack.}}
        rooms: {type: array, items: {type: object, required: [id], description: A room's settings with its rules.}}
    ConfigDiff:
      type: object
      additionalProperties: false
      required: [digest, applied, changes, notes]
      properties:
        digest: {type: string}
        applied: {type: boolean}
        notes: {type: array, items: {type: string}}
        changes:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [type, name, action, fields]
            properties:
              type: {type: string, enum: [profile, webhook, pack, room, rule]}
              name: {type: string}
              action: {type: string, enum: [add, change, delete]}
              fields:
                type: array
                items:
                  type: object
                  required: [path]
                  properties:
                    path: {type: string}
                    before: {nullable: true}
                    after: {nullable: true}
