paths:
  /rooms/{id}/v1/systemone:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      operationId: answerQuestions
      summary: The System One protocol, through the room's profiles and log
      description: A System One SDK works with /rooms/{id} as its base URL and a token as its key. Field names are the protocol's. The body may be compressed with zstd, or be the multipart form in which TypeSafe's SDK sends images.
      x-access: decide
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [state, questions]
              properties:
                model: {type: string, description: Ignored. The room's profiles choose the model.}
                state: {description: "Text, an object or a list."}
                questions:
                  type: object
                  minProperties: 1
                  maxProperties: 1024
                  additionalProperties:
                    type: object
                    required: [type]
                    properties:
                      type: {type: string, enum: [noul, choice, score]}
                      instructions: {nullable: true}
                      criteria: {nullable: true, description: "Descriptions by option, or for a score a list of levels."}
                images: {type: array, maxItems: 16, items: {type: string, description: Base64 or a data URL.}}
                audio: {type: string, description: Base64 or a data URL. Not together with images.}
                assets: {type: object, description: "Images as TypeSafe takes them, by the name that the text gives each."}
                files: {type: array, items: {type: string}, description: Images or audio as llama.cpp takes them.}
                sessionId: {type: string, maxLength: 256}
                ref: {type: string, maxLength: 256}
      responses:
        200:
          description: The answers of the last model that gave any.
          headers:
            x-typesafe-request-id: {description: The decision's ID in the log., schema: {type: string}}
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [model, answers, usage]
                properties:
                  model: {type: string}
                  answers: {type: object, additionalProperties: {type: object, required: [type]}}
                  usage:
                    type: object
                    required: [input_tokens, output_tokens]
                    properties:
                      input_tokens: {type: integer}
                      output_tokens: {type: integer}
        default: {$ref: "#/components/responses/ProtocolError"}
  /rooms/{id}/v1/models:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: listModels
      summary: The room's models in cascade order, as a System One SDK lists them
      x-access: read
      responses:
        200:
          description: The models.
          content:
            application/json:
              schema:
                type: object
                required: [models]
                properties:
                  models:
                    type: array
                    items:
                      type: object
                      required: [name, description, release_date]
                      properties:
                        name: {type: string}
                        description: {type: string}
                        release_date: {type: string, description: Always empty.}
        default: {$ref: "#/components/responses/ProtocolError"}

components:
  responses:
    ProtocolError:
      description: An error that System One SDKs can read.
      content:
        application/json:
          schema:
            type: object
            required: [message, detail]
            properties:
              error: {type: string, description: "Left out for TypeSafe's SDK, which would show it in place of the message."}
              message: {type: string}
              detail:
                type: object
                required: [error_type, message]
                properties:
                  error_type: {type: string}
                  message: {type: string}
