# The checks of the MCP conformance suite that are expected to fail, as scenario:check.
server:
  # These call the suite's own fixtures by name, which only its reference server has: tools such as
  # test_simple_text, and test:// resources. tests/mcp covers text, errors and progress with real tools.
  - tools-call-simple-text:tools-call-simple-text
  - tools-call-image:tools-call-image
  - tools-call-audio:tools-call-audio
  - tools-call-embedded-resource:tools-call-embedded-resource
  - tools-call-mixed-content:tools-call-mixed-content
  - tools-call-error:tools-call-error
  - tools-call-with-progress:tools-call-with-progress
  - json-schema-2020-12:json-schema-2020-12-tool-found
  - resources-read-text:resources-read-text
  - resources-read-binary:resources-read-binary
  - resources-templates-read:resources-templates-read

  # No tool asks anything of the client: no elicitation, sampling, roots or client capability.
  - tools-call-sampling:tools-call-sampling
  - tools-call-elicitation:tools-call-elicitation
  - elicitation-sep1034-defaults:elicitation-sep1034-general
  - elicitation-sep1330-enums:elicitation-sep1330-general
  - input-required-result-basic-elicitation:sep-2322-elicitation-incomplete
  - input-required-result-basic-sampling:sep-2322-sampling-incomplete
  - input-required-result-basic-list-roots:sep-2322-list-roots-incomplete
  - input-required-result-request-state:sep-2322-request-state-incomplete
  - input-required-result-multiple-input-requests:sep-2322-multiple-inputs-incomplete
  - input-required-result-multi-round:sep-2322-multi-round-r1
  - input-required-result-missing-input-response:sep-2322-missing-response-rerequests
  - input-required-result-non-tool-request:sep-2322-non-tool-incomplete
  - input-required-result-result-type:sep-2322-result-type-included
  - input-required-result-tampered-state:sep-2322-reject-tampered-state
  - input-required-result-capability-check:sep-2322-respect-client-capabilities
  - input-required-result-ignore-extra-params:sep-2322-ignore-unexpected-params
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream

  # Optional capabilities that the server does not declare: prompts, completion, logging, and
  # subscriptions to resources.
  - prompts-list:prompts-list
  - prompts-get-simple:prompts-get-simple
  - prompts-get-with-args:prompts-get-with-args
  - prompts-get-embedded-resource:prompts-get-embedded-resource
  - prompts-get-with-image:prompts-get-with-image
  - caching:sep-2549-prompts-list-caching-hints
  - completion-complete:completion-complete
  - logging-set-level:logging-set-level
  - tools-call-with-logging:tools-call-with-logging
  - server-stateless:sep-2575-server-no-log-without-loglevel
  - resources-subscribe:resources-subscribe
  - resources-unsubscribe:resources-unsubscribe

  # No tool asks for an argument to be repeated in a header (x-mcp-header).
  - http-custom-header-server-validation:sep-2243-server-no-xmcp-tool
  - http-custom-header-server-validation:sep-2243-server-decode-base64
  - http-custom-header-server-validation:sep-2243-server-validate-param-match
  - http-custom-header-server-validation:sep-2243-server-reject-invalid-param-chars
  - http-custom-header-server-validation:sep-2243-server-reject-param-mismatch

  # Warnings that a broken stream cannot be resumed. That is optional, and would tie a client to
  # one process.
  - server-sse-polling:server-sse-priming-event
  - server-sse-polling:server-sse-retry-field
