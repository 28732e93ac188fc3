apiVersion: apps/v1
kind: Deployment
metadata:
  name: turnhall
spec:
  # The autoscaler owns `replicas`. A number here would undo its work at each apply.
  minReadySeconds: 5
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: turnhall
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: turnhall
      containers:
        - name: turnhall
          env:
            - name: TURNHALL_STORE
              valueFrom:
                secretKeyRef:
                  name: turnhall
                  key: store
