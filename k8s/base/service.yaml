apiVersion: v1
kind: Service
metadata:
  name: turnhall
spec:
  selector:
    app.kubernetes.io/name: turnhall
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
      # Tells a gateway to speak HTTP/2 to this port.
      appProtocol: kubernetes.io/h2c
    - name: http
      port: 8080
      targetPort: http
    # The HTTP port again. Some gateways pass a WebSocket only to a port that is marked for it, and
    # one that does not know the mark may refuse the port, which must not take the calls with it.
    - name: websocket
      port: 8081
      targetPort: http
      appProtocol: kubernetes.io/ws
