apiVersion: apps/v1
kind: Deployment
metadata:
  name: turnhall
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: turnhall
  template:
    metadata:
      labels:
        app.kubernetes.io/name: turnhall
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Or the Service would add TURNHALL_ variables of its own, among our settings.
      enableServiceLinks: false
      # It must cover TURNHALL_DRAIN, and then 3 seconds for the last calls on each port.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: turnhall
          image: turnhall:local
          envFrom:
            - configMapRef:
                name: turnhall
          env:
            - name: TURNHALL_OPERATOR_KEY
              valueFrom:
                secretKeyRef:
                  name: turnhall
                  key: operator-key
            - name: TURNHALL_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef:
                  name: turnhall
                  key: webhook-secret
                  optional: true
          ports:
            - name: grpc
              containerPort: 50051
            - name: http
              containerPort: 8080
          # The ports open only once the store is open and its tables are up to date.
          startupProbe:
            httpGet:
              path: /livez
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 2
          # Patient, because to restart a pod that is merely busy would load the others more.
          livenessProbe:
            httpGet:
              path: /livez
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # No limit on CPU: under one, a bot that is thinking would stall people's moves.
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 2560Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 1Gi
