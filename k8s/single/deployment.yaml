apiVersion: apps/v1
kind: Deployment
metadata:
  name: turnhall
spec:
  replicas: 1
  # One server at a time may hold the file, so the old pod goes before the new one comes.
  strategy:
    type: Recreate
  template:
    spec:
      securityContext:
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: turnhall
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: turnhall
