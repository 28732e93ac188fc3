apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: turnhall
spec:
  maxUnavailable: 1
  # No pod is ready while the database is away, and that must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: turnhall
