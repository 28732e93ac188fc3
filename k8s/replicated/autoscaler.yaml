apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: turnhall
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: turnhall
  minReplicas: 3
  # Each pod holds 5 connections to PostgreSQL, which allows 100 by default.
  maxReplicas: 10
  metrics:
    # A pod answers calls on one core, which is what it requests.
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
  behavior:
    # One at a time, because each pod that goes hands its watchers to the rest.
    scaleDown:
      policies:
        - type: Pods
          value: 1
          periodSeconds: 120
