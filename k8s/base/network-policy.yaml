# Only namespaces with this label may call, and the pods may call nobody.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: turnhall
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: turnhall
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              turnhall-access: "true"
      ports:
        - port: grpc
        - port: http
