# Lets the pods find and reach PostgreSQL. Add a `to` once you know where yours is.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: turnhall-store
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: turnhall
  policyTypes: [Egress]
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    - ports:
        - {port: 5432, protocol: TCP}
