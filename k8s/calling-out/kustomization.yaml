# Add this to an overlay's resources if the service takes JWTs or sends webhooks.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: turnhall

resources:
  - network-policy.yaml
