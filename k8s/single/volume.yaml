# It must be a block device or a local disk. SQLite is not safe on NFS.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: turnhall
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
