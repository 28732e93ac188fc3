# Lets the pods find the app's key server, and fetch its keys. Add a `to` if its address is fixed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: turnhall-sign-in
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
        - {port: 443, protocol: TCP}
