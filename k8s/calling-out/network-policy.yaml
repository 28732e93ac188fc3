# Lets the pods reach the app's key server and webhook. Add a `to` if their addresses are fixed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: turnhall-calling-out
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
