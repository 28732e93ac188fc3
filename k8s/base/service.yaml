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
