# Three to ten interchangeable pods, on a PostgreSQL database that you provide.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: turnhall

resources:
  - ../base
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml

patches:
  - path: deployment.yaml

configMapGenerator:
  - name: turnhall
    behavior: merge
    literals:
      # Time for the gateway and every node to learn that a pod is leaving.
      - TURNHALL_DRAIN=10
      # A gRPC connection stays with its pod, so without this a new pod would get little load.
      - TURNHALL_MAX_CONNECTION_AGE=300
