# gRPC goes by an HTTPRoute too, because a GRPCRoute cannot turn off the timeout that cuts streams.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: turnhall
spec:
  parentRefs:
    - name: public
      namespace: gateway
      sectionName: https
  hostnames:
    - turnhall.example.com
  rules:
    # gRPC. The longest path wins before headers count, so the service's path is named here too.
    - matches:
        - path: {type: PathPrefix, value: /turnhall.v1.GameService}
          headers: [{name: content-type, value: application/grpc}]
        - path: {type: PathPrefix, value: /turnhall.v1.GameService}
          headers: [{name: content-type, value: application/grpc+proto}]
        # Reflection and health.
        - headers: [{name: content-type, value: application/grpc}]
        - headers: [{name: content-type, value: application/grpc+proto}]
      backendRefs:
        - name: turnhall
          port: 50051
      timeouts:
        request: 0s

    # Connect, gRPC-Web and JSON.
    - matches:
        - path: {type: PathPrefix, value: /turnhall.v1.GameService}
      backendRefs:
        - name: turnhall
          port: 8080
      timeouts:
        request: 0s

    # Multiplex over a WebSocket.
    - matches:
        - path: {type: Exact, value: /ws}
      backendRefs:
        - name: turnhall
          port: 8081
      timeouts:
        request: 0s

    # The web page and the OpenAPI file, one by one. A prefix of / would publish /metrics, and a rule
    # against that path could miss other spellings of it, such as /%6detrics.
    - matches:
        - path: {type: Exact, value: /}
        - path: {type: Exact, value: /app.css}
        - path: {type: Exact, value: /app.js}
        - path: {type: Exact, value: /figtree-latin-wght-normal.woff2}
        - path: {type: PathPrefix, value: /games}
        - path: {type: Exact, value: /icon.svg}
        - path: {type: Exact, value: /index.html}
        - path: {type: Exact, value: /licences.txt}
        - path: {type: Exact, value: /openapi.json}
        - path: {type: Exact, value: /turnhall-board.js}
        - path: {type: Exact, value: /turnhall.js}
        - path: {type: Exact, value: /young-serif-latin-400-normal.woff2}
      backendRefs:
        - name: turnhall
          port: 8080
