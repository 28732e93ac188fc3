# One pod, with its matches in a SQLite file on a volume.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: turnhall

resources:
  - ../base
  - volume.yaml

patches:
  - path: deployment.yaml
